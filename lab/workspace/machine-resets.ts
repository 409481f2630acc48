// A learner may reset their machines from any door, so the limits are kept here, where all doors share them.

import { InputError } from "../../common/errors.js";
import { type Text, t } from "../../common/language/message.js";
import type { Progress } from "../../common/progress.js";
import type { Attempt } from "../model/attempt.js";
import type { PodNotes } from "../store/pods.js";
import { requireMachine, resetMachines } from "./machines.js";
import { noticeSince } from "./notice.js";

const MAX_RESETS_PER_MINUTE = 10;
const MINUTE_MS = 60_000;

/** The ids of pods whose machines this process is resetting. Other processes wait for the pod's lock. */
const underWay = new Set<string>();

function resetsSince(attempt: Attempt, time: Date): PodNotes["machineResets"] {
  const [from, until] = [time.toISOString(), attempt.course.now()];
  return attempt.note("machineResets")?.filter(({ at }) => at >= from && at <= until) ?? [];
}

/** Records a reset that is about to start, or refuses it. */
export function countReset(attempt: Attempt, names: string[]): void {
  const now = attempt.app.clock();
  const recent = resetsSince(attempt, new Date(now.getTime() - MINUTE_MS));
  if (recent.length >= MAX_RESETS_PER_MINUTE)
    throw new InputError(
      t("Machines may be reset {count} times a minute.", { count: MAX_RESETS_PER_MINUTE }),
      t("Wait a minute."),
    );
  attempt.setNote("machineResets", [...recent, { names, at: now.toISOString() }]);
}

/** Why a command on this machine, started at that time, was cut off. */
export function machineNoticeSince(attempt: Attempt, name: string, time: Date): Text | undefined {
  const wasReset = resetsSince(attempt, time).some(({ names }) => names.includes(name));
  return wasReset ? t("{name} was reset, and is a new machine.", { name }) : noticeSince(attempt, time);
}

/** Resets the machines `asked` for, or all if none is, within the limits. Returns their names. */
export async function requestReset(attempt: Attempt, asked: string[], progress: Progress): Promise<string[]> {
  const [{ pod }, exercise] = [attempt, attempt.exercise()];
  for (const name of asked) requireMachine(attempt, name);
  const names = exercise.machines.map(({ name }) => name).filter((name) => asked.length === 0 || asked.includes(name));
  if (names.length === 0) return names;
  await attempt.requireRunning();
  if (underWay.has(pod.id))
    throw new InputError(t("A reset of these machines is under way."), t("Wait for it to end."));
  countReset(attempt, names);
  underWay.add(pod.id);
  await resetMachines(attempt, names, progress).finally(() => underWay.delete(pod.id));
  return names;
}
