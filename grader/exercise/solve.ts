import { InputError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import { Lease } from "../sandbox/lease.js";
import type { OpenSandbox } from "../sandbox/sandbox.js";
import { type Exercise, scaffoldOf, solutionOf } from "./exercise.js";

/** Really solves the steps in a sandbox. Item N is the workspace after step N; item 0 is the scaffold. */
export async function solveSteps(exercise: Exercise, count: number, openSandbox: OpenSandbox): Promise<Workspace[]> {
  const stages = [scaffoldOf(exercise)];
  // With plain Ansible, since this is what proves that the solution works in a pod.
  const lease = new Lease(openSandbox, scaffoldOf(exercise), exercise.root, true);
  try {
    for (const step of exercise.steps.slice(0, count)) {
      const runner = await lease.current();
      await runner.write(solutionOf(exercise, step));
      for (const command of step.solve) {
        const run = await runner.shell(command);
        if (run.exitCode === 0) continue;
        throw new InputError(
          `The solution of step ${step.number} fails at \`${oneLine(command)}\`: ${oneLine(`${run.stdout}${run.stderr}`).slice(-400) || `exit code ${run.exitCode}`}`,
          `Correct solution/${step.number}/ or the step's \`solve\` in ${exercise.folder}.`,
        );
      }
      stages.push(await runner.collect());
    }
    return stages;
  } finally {
    await lease.close();
  }
}
