import { restore } from "../../pods/replace.js";
import { describeSaved } from "../../pods/saved.js";
import { requestLink } from "../../server/agent/control.js";
import { openPod } from "../open-pod.js";
import type { DestructiveOptions, PodOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(id: string | undefined, options: PodOptions & DestructiveOptions): Promise<void> {
  const pod = await openPod(options.pod);
  await confirm(
    `Take a snapshot of ${pod.exercise.root}, then replace it with ${id ? `snapshot ${id}` : "the newest snapshot that differs"}?`,
    options.yes,
  );
  const { restored, ...saved } = await restore(pod, id, options);
  await requestLink(pod);
  const replaced = saved.snapshot ? `\n${describeSaved(saved, "The work that it replaced")}` : "";
  hostTerminal.out(
    `Snapshot ${restored.id}, from ${new Date(restored.takenAt).toLocaleString("sv")}, is back.${replaced}\n`,
  );
}
