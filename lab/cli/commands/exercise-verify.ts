import { InputError } from "../../../common/errors.js";
import { printable } from "../../../common/text.js";
import { type Case, casesOf } from "../../../grader/exercise/cases.js";
import { type Proof, verify } from "../../../grader/exercise/verify.js";
import { connect } from "../../engines/connect.js";
import { findExercise } from "../../pods/exercises.js";
import { printJson } from "../../terminal/terminal.js";
import { chooseEngine, type EngineOptions, type ListOptions } from "../options.js";
import { hostTerminal, interruption } from "../terminal.js";

interface Options extends ListOptions, EngineOptions {
  cases: boolean;
  case?: string[];
  plain?: boolean;
  quick?: boolean;
}

function casesNamed(cases: Case[], patterns: string[]): Case[] {
  const chosen = patterns.flatMap((pattern) => {
    const expression = new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`);
    const found = cases.filter(({ name }) => expression.test(name));
    if (found.length === 0)
      throw new InputError(`No case is named ${pattern}.`, "Give a file's name under cases/, without .yaml.");
    return found;
  });
  return [...new Set(chosen)];
}

function printProof({ claim, problems }: Proof): void {
  const details = problems.map((problem) => `${problem.replace(/^/gm, "         ")}\n`).join("");
  hostTerminal.out(printable(`${problems.length === 0 ? "✓ ok  " : "✗ FAIL"} ${claim}\n${details}`));
}

export async function run(reference: string | undefined, options: Options): Promise<number> {
  const exercise = findExercise(reference ?? ".");
  const allCases = options.cases ? casesOf(exercise) : [];
  const cases = options.case ? casesNamed(allCases, options.case) : allCases;
  const engine = await connect(chooseEngine(options));
  const image = await engine.provideImage(exercise.packages, hostTerminal.progress);
  hostTerminal.progress.step(`Solving ${exercise.name}`);
  const proofs = await verify({
    exercise,
    cases,
    stages: !options.case,
    plain: options.plain,
    quick: options.quick,
    openSandbox: () => engine.openSandbox(image),
    sandboxes: await engine.capacity(),
    signal: interruption(),
    onProof: options.format === "json" ? () => {} : printProof,
  });
  const held = proofs.filter(({ problems }) => problems.length === 0).length;
  if (options.format === "json")
    printJson(hostTerminal, { exercise: exercise.name, held, total: proofs.length, proofs });
  else hostTerminal.out(`${exercise.name}: ${held} of ${proofs.length} claims hold.\n`);
  return held === proofs.length ? 0 : 1;
}
