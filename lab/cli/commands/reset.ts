import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { prepareReset, reset } from "../../app/reset.js";
import { requestLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { learnerFor } from "../app.js";
import type { DestructiveOptions, PodOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: PodOptions & DestructiveOptions & { to?: string }): Promise<void> {
  const learner = await learnerFor(options);
  const { pod } = learner;
  const { number } = stepNumbered(pod.exercise, options.to ?? 1);
  await confirm(
    `Take a snapshot of ${pod.exercise.root}, then start again at step ${number} in a new pod?`,
    options.yes,
  );
  const fresh = await prepareReset(await pod.engine(), pod.exercise, number, hostTerminal.progress);
  const saved = await reset(learner, fresh, options);
  await requestLink(learner);
  const back = saved.snapshot ? ` ${pod.command(`restore ${saved.snapshot.id}`)} brings it back.` : "";
  hostTerminal.out(`The pod is new, and ready for step ${number}.\n${describeSaved(saved)}${back}\n`);
}
