import type { PodProcess, TerminalSize } from "../engines/engine.js";
import type { Learner } from "./learner.js";

/** Starts a command in a running pod: under the lock, and so never in the middle of a restore. */
export async function exec({ pod }: Learner, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
  if (!pod.stored) throw pod.missing();
  return pod.locked(async () => {
    await pod.requireRunning();
    return (await pod.engine()).exec(pod.id, command, terminal);
  });
}
