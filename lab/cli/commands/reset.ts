import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { describeReplacing, logForPod } from "../../app/class/staff-log.js";
import { foreseeLosses } from "../../app/losses.js";
import { type FreshStart, prepareReset, reset } from "../../app/reset.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import { confirmLosses } from "../confirm-losses.js";
import type { Host } from "../host.js";
import type { DestructiveOptions, PodOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  options: ReasonOptions & PodOptions & DestructiveOptions & { to?: string },
): Promise<void> {
  const learner = await learnerFor(host, options);
  const { pod } = learner;
  const { number } = stepNumbered(pod.exercise, options.to ?? 1);
  const prepare = async (): Promise<FreshStart> =>
    prepareReset(await pod.engine(), pod.exercise, number, host.terminal.progress);
  await confirmLosses(
    host,
    `Take a snapshot of ${pod.exercise.root}, then start again at step ${number} in a new pod?`,
    options.yes,
    () => foreseeLosses(learner, options, number > 1 ? async () => (await prepare()).workspace : undefined),
  );
  const detail = describeReplacing(number > 1 && `to step ${number}`, options);
  const saved = await logForPod(learner, actOf(options), { action: "reset", detail }, async () =>
    reset(learner, await prepare(), options),
  );
  await requestLink(learner);
  const back = saved.snapshot ? ` ${pod.command(`restore ${saved.snapshot.id}`)} brings the work back.` : "";
  host.terminal.out(`The pod is new, and ready for step ${number}.\n${describeSaved(saved)}${back}\n`);
}
