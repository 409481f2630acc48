import { InputError } from "../../common/errors.js";
import { list, t } from "../../common/language/message.js";
import type { Progress } from "../../common/progress.js";
import { oneLine, shorten } from "../../common/text.js";
import type { Attempt } from "../model/attempt.js";
import { startMachines } from "./container.js";

export interface MachineStatus {
  name: string;
  state: "running" | "stopped" | "absent";
  address?: string;
}

export async function listMachines(attempt: Attempt): Promise<MachineStatus[]> {
  const [{ pod }, { machines }] = [attempt, attempt.exercise()];
  const found = machines.length > 0 && attempt.hasPod() ? await (await pod.engine()).listMachines(pod.id) : [];
  const pending = attempt.findPodRecord()?.pendingMachines ?? [];
  return machines.map(({ name }) => {
    const machine = pending.includes(name) ? undefined : found.find((each) => each.name === name);
    return { name, state: machine ? (machine.running ? "running" : "stopped") : "absent", address: machine?.address };
  });
}

export function requireMachine(attempt: Attempt, name: string): void {
  const exercise = attempt.exercise();
  const names = exercise.machines.map((machine) => machine.name);
  if (names.includes(name)) return;
  throw new InputError(
    t("{exercise} has no machine named {name}.", { exercise: exercise.name, name: shorten(oneLine(name), 40) }),
    names.length > 0
      ? t("Its machines are {names}.", { names: list(names) })
      : t("It has no machines: all its work is in the pod."),
  );
}

/** Replaces these machines with new ones. The pod and its workspace stay as they are. */
export function resetMachines(attempt: Attempt, names: string[], progress: Progress): Promise<void> {
  return attempt.change(async () => {
    await attempt.requireRunning();
    attempt.updatePod({ pendingMachines: names });
    await startMachines(attempt, progress);
  });
}
