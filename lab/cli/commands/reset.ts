import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { reset } from "../../pods/replace.js";
import { describeSaved } from "../../pods/saved.js";
import { requestLink } from "../../server/agent/control.js";
import { openPod } from "../open-pod.js";
import type { DestructiveOptions, PodOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: PodOptions & DestructiveOptions & { to?: string }): Promise<void> {
  const pod = await openPod(options.pod);
  const { number } = stepNumbered(pod.exercise, options.to ?? 1);
  await confirm(
    `Take a snapshot of ${pod.exercise.root}, then start again at step ${number} in a new pod?`,
    options.yes,
  );
  const saved = await reset(pod, number, options, hostTerminal.progress);
  await requestLink(pod);
  const back = saved.snapshot ? ` ${pod.command(`restore ${saved.snapshot.id}`)} brings it back.` : "";
  hostTerminal.out(`The pod is new, and ready for step ${number}.\n${describeSaved(saved)}${back}\n`);
}
