import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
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

export async function requireMachineRunning(attempt: Attempt, name: string): Promise<void> {
  const { pod } = attempt;
  requireMachine(attempt, name);
  if (!(await isMachineRunning(attempt, name)))
    throw new InputError(
      t("The machine {name} is not running.", { name }),
      t("Start it with {up}, or get a new one with {reset}.", {
        up: pod.command("up"),
        reset: pod.command(`machines reset ${name}`),
      }),
    );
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
    await requireMachineRunning(attempt, name);
    const atHome = ["sh", "-c", 'cd 2>/dev/null; export LC_ALL=C.UTF-8; exec "$@"', "lab", ...command];
    return engine.exec(machineId(pod.id, name), atHome, terminal);
  });
}
