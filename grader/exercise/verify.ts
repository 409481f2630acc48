import pLimit from "p-limit";
import { InputError } from "../../common/errors.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import { verdictCache } from "../cache.js";
import { grade } from "../grade.js";
import { explanationOf } from "../report/details.js";
import type { Report } from "../report/report.js";
import type { Lease } from "../sandbox/lease.js";
import type { OpenSandbox } from "../sandbox/sandbox.js";
import { buildCase, type Case, departures } from "./cases.js";
import type { Exercise } from "./exercise.js";
import { lessonProblems } from "./lesson-problems.js";
import type { Step } from "./schema.js";
import { solveSteps } from "./solve.js";

export interface Proof {
  claim: string;
  problems: string[];
}

export interface VerifyOptions {
  exercise: Exercise;
  openSandbox: OpenSandbox;
  sandboxes: number;
  /** Whether to prove the scaffold and each step's solution. */
  stages: boolean;
  cases: Case[];
  /** Grade a stage only on the step that it solves and the next, and a wrong case only on the steps that it fails. */
  quick?: boolean;
  plain?: boolean;
  signal?: AbortSignal;
  onProof(proof: Proof): void;
}

function stageProblems(report: Report, solved: number): string[] {
  return report.steps.flatMap((step) => {
    if (step.number <= solved)
      return step.status === "pass" ? [] : [`step ${step.number} does not pass: ${explanationOf(step)}`];
    return step.status === "pass" ? [`step ${step.number} passes before it is solved: its checks cannot fail`] : [];
  });
}

/** Proves an exercise by running it. Returns every proof, held or not. */
export async function verify(options: VerifyOptions): Promise<Proof[]> {
  const { exercise, openSandbox, plain, signal } = options;
  const proofs: Proof[] = [];
  const record = (claim: string, problems: string[]): void => {
    proofs.push({ claim, problems });
    options.onProof({ claim, problems });
  };
  const asProblem = (error: unknown): string[] => {
    if (!(error instanceof InputError)) throw error;
    return [`${error.message} ${error.fix}`];
  };
  // Cases differ from the solution in a file or two, so most of their verdicts are already known.
  const store = new Map<string, object>();
  const leases: Lease[] = [];
  const warm = { take: () => leases.pop(), keep: (lease: Lease) => void leases.push(lease) };
  const check = (workspace: Workspace, steps?: Step[], unbegunToo = false): Promise<Report> => {
    const cache = plain || unbegunToo ? undefined : verdictCache(store, workspace);
    return grade({ exercise, workspace, steps, unbegunToo, openSandbox, sandboxes: 1, warm, cache, plain, signal });
  };

  if (options.stages)
    record("each step has its lesson and hints", await Promise.resolve(exercise).then(lessonProblems).catch(asProblem));
  let stages: Workspace[];
  try {
    stages = await solveSteps(exercise, exercise.steps.length, openSandbox);
  } catch (error) {
    record("the solution runs", asProblem(error));
    return proofs;
  }
  const proveStage = async (solved: number): Promise<void> => {
    const first = options.quick && solved < exercise.steps.length ? solved : 1;
    const steps = solved === 0 ? exercise.steps : exercise.steps.slice(first - 1, solved + 1);
    // An unbegun step never passes, which would hide checks that cannot fail; so they run regardless.
    const problems = stageProblems(await check(stages[solved] as Workspace, steps, true), solved);
    const next = solved < exercise.steps.length ? `, and step ${solved + 1} does not` : "";
    const passing = solved === first ? `step ${solved} passes` : `steps 1 to ${solved} pass`;
    record(solved === 0 ? "the scaffold passes no step" : `after solution ${solved}, ${passing}${next}`, problems);
  };
  const proveCase = async (variation: Case): Promise<void> => {
    const failing = exercise.steps.filter(({ number }) => variation.fails.includes(number));
    const steps = options.quick && failing.length > 0 ? failing : undefined;
    const graded = async (): Promise<string[]> =>
      departures(
        variation,
        await check(await buildCase(exercise, stages.at(-1) as Workspace, variation, openSandbox, warm), steps),
      );
    record(`case ${variation.name}`, await graded().catch(asProblem));
  };
  const jobs = [
    ...(options.stages ? stages.map((_, solved) => () => proveStage(solved)) : []),
    ...options.cases.map((variation) => () => proveCase(variation)),
  ];
  const limit = pLimit(options.sandboxes);
  const failures: unknown[] = [];
  await limit.map(jobs, async (job) => {
    if (failures.length === 0) await job().catch((error) => failures.push(error));
  });
  await Promise.all(leases.map((lease) => lease.close()));
  if (failures.length > 0) throw failures[0];
  return proofs;
}
