import { stop } from "../../pods/lifecycle.js";
import { purge } from "../../pods/replace.js";
import { describeSaved } from "../../pods/saved.js";
import { releaseLinks } from "../../server/agent/control.js";
import { openPod } from "../open-pod.js";
import type { DestructiveOptions, PodOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(options: PodOptions & DestructiveOptions & { purge?: boolean }): Promise<void> {
  const pod = await openPod(options.pod);
  if (!pod.stored) return hostTerminal.out(`${pod.missing().message}\n`);
  if (options.purge) {
    await confirm("Take a snapshot, then remove the pod and its workspace?", options.yes);
    const saved = await purge(pod, options);
    await releaseLinks([pod]);
    return hostTerminal.out(`The pod is removed. ${describeSaved(saved)}\n`);
  }
  await stop(pod);
  await releaseLinks([pod]);
  hostTerminal.out(`The pod is stopped, and your work is kept. ${pod.command("up")} starts it again.\n`);
}
