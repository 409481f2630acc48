import { InputError } from "../../common/errors.js";
import type { PodProcess, TerminalSize } from "../engines/engine.js";
import { machineId } from "../engines/machines.js";
import type { Attempt } from "../model/attempt.js";
import { isMachineRunning, requireMachine } from "./machines.js";

/** Starts a command in a running pod: under the lock, and so never in the middle of a restore. */
export async function exec(attempt: Attempt, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
  const { pod } = attempt;
  if (!attempt.findPodRecord()) throw pod.missing();
  return pod.locked(async () => {
    await attempt.requireRunning();
    return (await pod.engine()).exec(pod.id, command, terminal);
  });
}

/** Starts a command as root, in root's home. It goes through the engine, and so needs neither sshd nor sudo. */
export async function execOnMachine(
  attempt: Attempt,
  name: string,
  command: string[],
  terminal?: TerminalSize,
): Promise<PodProcess> {
  const { pod } = attempt;
  if (!attempt.findPodRecord()) throw pod.missing();
  requireMachine(attempt, name);
  return pod.locked(async () => {
    await attempt.requireRunning();
    if (!(await isMachineRunning(attempt, name)))
      throw new InputError(
        `The machine ${name} is not running.`,
        `Start it with ${pod.command("up")}, or get a new one with ${pod.command(`machines reset ${name}`)}.`,
      );
    const atHome = ["sh", "-c", 'cd; export LC_ALL=C.UTF-8; exec "$@"', "lab", ...command];
    return (await pod.engine()).exec(machineId(pod.id, name), atHome, terminal);
  });
}
