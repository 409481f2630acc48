import { createHash } from "node:crypto";
import type { Text } from "../common/language/message.js";
import { lookUp, resolvePath, type Workspace } from "../common/workspace/workspace.js";
import type { CacheStore } from "./cache.js";
import type { Exercise } from "./exercise/exercise.js";
import type { Step } from "./exercise/schema.js";
import { solveIn } from "./exercise/solve.js";
import type { CheckContext } from "./kinds/check.js";
import type { Lease, Reads } from "./sandbox/lease.js";
import type { Runner } from "./sandbox/runner.js";

export interface Subject {
  exercise: Exercise;
  workspace: Workspace;
  /** Say why a step fails even if it is not begun, in place of `todo`. */
  unbegunToo?: boolean;
  /** Try a check once more if a limit decided it. Without this, its step is `provisional`. */
  secondTry?: boolean;
  /** Keeps what checks learn of the reference solution, so that it is run once. */
  solutionCache?: CacheStore;
}

/** What an assertion leaves behind, beside its finding. */
export interface Traces {
  notes: Text[];
  flaws: string[];
  reads: Reads[];
}

/** Without a `lease`, whatever needs a sandbox fails. */
export function contextFor(
  { exercise, workspace, solutionCache }: Subject,
  step: Step,
  seed: string,
  { notes, flaws, reads }: Traces,
  lease?: Lease,
): CheckContext {
  const { root, content, scaffold, collections } = exercise;
  const fresh = async (): Promise<Runner> => (await (lease?.fresh() ?? Promise.reject())).meet(exercise);
  const solved = async (): Promise<Runner> => {
    const stages = await solveIn(await fresh(), exercise, step.number);
    const runner = await fresh();
    await runner.load(stages.at(-1) as Workspace);
    return runner;
  };
  const kept: CheckContext["kept"] = async (question, learn) => {
    const key = `solution ${step.number} ${createHash("sha256").update(JSON.stringify(question)).digest("hex")}`;
    const known = solutionCache?.get(key) as Awaited<ReturnType<typeof learn>> | undefined;
    if (known) return known;
    const answer = await learn();
    // A test that the solution fails for want of the processor would be asked of nobody.
    if (lease && (await lease.loadLevel()) !== "fine") lease.load.mayExplainPass = true;
    else solutionCache?.set(key, answer);
    return answer;
  };
  return {
    root,
    content,
    scaffold,
    collections,
    seed,
    step,
    hiddenChecks: exercise.steps.flatMap(({ checks }) => checks.filter(({ hidden }) => hidden)),
    get workspace() {
      reads.push("all");
      return workspace;
    },
    paths: () => [...workspace.keys()],
    saved(path) {
      const resolved = resolvePath(workspace, root, path);
      if (typeof resolved === "string") reads.push([resolved]);
      return lookUp(workspace, root, path);
    },
    fresh,
    solved,
    kept,
    ofSolution: (question, learn) => kept(question, async () => learn(await solved())),
    note: (text) => notes.push(text),
    flaw: (text) => flaws.push(text),
  };
}
