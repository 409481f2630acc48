import { InputError } from "../../common/errors.js";
import type { Engine, PodProcess, TerminalSize } from "../engines/engine.js";
import { machineId } from "../engines/machines.js";
import type { Attempt } from "../model/attempt.js";
import { isMachineRunning, requireMachine } from "./machines.js";

/** Under the lock, and so never in the middle of a restore. */
async function whileRunning(attempt: Attempt, start: (engine: Engine) => Promise<PodProcess>): Promise<PodProcess> {
  const { pod } = attempt;
  if (!attempt.findPodRecord()) throw pod.missing();
  return pod.locked(async () => {
    await attempt.requireRunning();
    return start(await pod.engine());
  });
}

export function exec(attempt: Attempt, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
  return whileRunning(attempt, (engine) => engine.exec(attempt.pod.id, command, terminal));
}

/** Starts a command as root, in root's home. It goes through the engine, and so needs neither sshd nor sudo. */
export function execOnMachine(
  attempt: Attempt,
  name: string,
  command: string[],
  terminal?: TerminalSize,
): Promise<PodProcess> {
  const { pod } = attempt;
  return whileRunning(attempt, async (engine) => {
    requireMachine(attempt, name);
    if (!(await isMachineRunning(attempt, name)))
      throw new InputError(
        `The machine ${name} is not running.`,
        `Start it with ${pod.command("up")}, or get a new one with ${pod.command(`machines reset ${name}`)}.`,
      );
    const atHome = ["sh", "-c", 'cd; export LC_ALL=C.UTF-8; exec "$@"', "lab", ...command];
    return engine.exec(machineId(pod.id, name), atHome, terminal);
  });
}
