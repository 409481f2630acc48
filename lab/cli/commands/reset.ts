import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { describeReplacing, logForPod } from "../../people/audit.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { type FreshStart, prepareReset, reset } from "../../workspace/reset.js";
import { foreseeLosses } from "../../workspace/save.js";
import { attemptFor } from "../app.js";
import type { Cli } from "../cli.js";
import { confirmLosses } from "../losses.js";

export async function run(cli: Cli, options: { to?: string }): Promise<void> {
  const attempt = await attemptFor(cli);
  const { pod } = attempt;
  const { number } = stepNumbered(pod.exercise(), options.to ?? 1);
  const prepare = async (): Promise<FreshStart> =>
    prepareReset(await pod.engine(), pod.exercise(), number, cli.progress);
  await confirmLosses(
    cli,
    `Take a snapshot of ${pod.exercise().root}, then start again at step ${number} in a new pod?`,
    () => foreseeLosses(attempt, cli.options, number > 1 ? async () => (await prepare()).workspace : undefined),
  );
  const detail = describeReplacing(number > 1 && `to step ${number}`, cli.options);
  const saved = await logForPod(attempt, { action: "reset", detail }, async () =>
    reset(attempt, await prepare(), cli.options),
  );
  await requestLink(attempt);
  const back = saved.snapshot ? ` ${pod.command(`restore ${saved.snapshot.id}`)} brings the work back.` : "";
  cli.print(`The pod is new, and ready for step ${number}.\n${describeSaved(saved)}${back}`);
}
