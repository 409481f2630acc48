import { InputError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import type { Entry, Workspace } from "../../common/workspace/workspace.js";
import { Lease } from "../sandbox/lease.js";
import type { Runner } from "../sandbox/runner.js";
import type { OpenSandbox } from "../sandbox/sandbox.js";
import { type Exercise, scaffoldOf, solutionOf } from "./exercise.js";
import type { Step } from "./schema.js";

/** What a step's solution writes. A folder that is there already keeps the mode and owner that an earlier step gave it. */
export function solutionOver(before: Workspace, exercise: Exercise, step: Step): Workspace {
  const isNews = ([path, { type }]: [string, Entry]): boolean =>
    type !== "directory" || before.get(path)?.type !== type;
  return new Map([...solutionOf(exercise, step)].filter(isNews));
}

/** Really solves the steps. Item N is the workspace after step N; item 0 is the scaffold. */
export async function solveIn(runner: Runner, exercise: Exercise, count: number): Promise<Workspace[]> {
  const stages = [scaffoldOf(exercise)];
  await runner.meet(exercise);
  await runner.load(scaffoldOf(exercise));
  for (const step of exercise.steps.slice(0, count)) {
    await runner.write(solutionOver(stages.at(-1) as Workspace, exercise, step));
    for (const command of step.solve) {
      const run = await runner.shell(command);
      if (run.exitCode === 0) continue;
      const output = oneLine(`${run.stdout}${run.stderr}`).slice(-400);
      throw new InputError(
        `The solution of step ${step.number} fails at \`${oneLine(command)}\`: ${output || `exit code ${run.exitCode}`}`,
        output.includes("Read-only file system")
          ? `A step can change only ${exercise.root}. Put users, packages and other system files in \`setup\`.`
          : `Correct solution/${step.number}/ or the step's \`solve\` in ${exercise.folder}.`,
      );
    }
    stages.push(await runner.collect());
  }
  return stages;
}

/** The same, in a sandbox of its own. */
export async function solveSteps(exercise: Exercise, count: number, openSandbox: OpenSandbox): Promise<Workspace[]> {
  if (count === 0) return [scaffoldOf(exercise)];
  // With plain Ansible, since this is what proves that the solution works in a pod.
  const lease = new Lease(() => openSandbox(exercise.machines), scaffoldOf(exercise), exercise.root, true);
  try {
    return await solveIn(await lease.current(), exercise, count);
  } finally {
    await lease.close();
  }
}
