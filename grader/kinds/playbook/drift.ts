import { SystemError } from "../../../common/errors.js";
import { type Text, t } from "../../../common/language/message.js";
import { oneLine, shorten } from "../../../common/text.js";
import { explainLimit } from "../../sandbox/limits.js";
import type { Runner } from "../../sandbox/runner.js";
import type { PlaybookRun } from "./schema.js";

/** Changes the machines behind the playbook's back. If that fails, says where and how. */
export async function applyDrift(runner: Runner, { drift }: PlaybookRun): Promise<Text | undefined> {
  const failures = Object.entries(drift).map(async ([name, script]) => {
    const machine = runner.machine(name);
    await machine.settle();
    const run = await machine.shell(script);
    if (run.exitCode === 0 && !run.stopped) return undefined;
    const values = { script: shorten(oneLine(script), 200), machine: name };
    if (run.stopped)
      return t("`{script}` fails on {machine}: it {limit}.", {
        ...values,
        limit: explainLimit(run.stopped, run.limits),
      });
    const printed = oneLine(run.stderr || run.stdout).slice(-300);
    const reason = printed ? printed.replace(/\.$/, "") : t("exit code {code}", { code: run.exitCode });
    return t("`{script}` fails on {machine}: {reason}.", { ...values, reason });
  });
  return (await Promise.all(failures)).find(Boolean);
}

export function brokenDrift(failure: Text): SystemError {
  return new SystemError(
    t("The exercise's own drift {failure}", { failure }),
    t("Tell the exercise's author. A `drift` must exit with 0 on machines as the solution leaves them."),
  );
}
