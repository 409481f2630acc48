import { fileEntry } from "../../../common/workspace/workspace.js";
import { GraderCrash, type Runner } from "../../sandbox/runner.js";
import type { CheckContext } from "../check.js";

type Environment = Record<string, string>;

const FOLDER = "/tmp/.lab-watch";
const LOG = `${FOLDER}/called`;
const HOOK = `from lab_runner.with_ansible.watch_functions import install\ninstall("${LOG}")\n`;

/** Gives an environment in which Python notes each function of module_utils that it calls. */
export async function watchFunctions(runner: Runner, env: Environment): Promise<Environment> {
  await runner.remove([FOLDER]);
  await runner.write(new Map([[`${FOLDER}/sitecustomize.py`, fileEntry(HOOK)]]));
  return { ...env, PYTHONPATH: [FOLDER, env.PYTHONPATH].filter(Boolean).join(":") };
}

export async function functionsCalled(runner: Runner): Promise<string[]> {
  const log = (await runner.read([LOG])).get(LOG);
  return log?.type === "file" ? log.text.split("\n") : [];
}

/** Python goes on when the hook fails, so only a run without learner code shows whose fault an empty log is. */
export async function requireWorkingWatch(context: CheckContext): Promise<void> {
  const runner = await context.fresh();
  const run = await runner.shell(
    "cd / && python3 -c 'import ansible.module_utils.basic'",
    await watchFunctions(runner, {}),
  );
  if ((await functionsCalled(runner)).length === 0) throw new GraderCrash(run.stderr);
}
