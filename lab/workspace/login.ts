// What a login does: it wakes the pod, and gets in.

import type { Client } from "ssh2";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { SILENT } from "../../common/progress.js";
import { shellWord } from "../../common/shell-word.js";
import type { Attempt } from "../model/attempt.js";
import { logInTo, startSshd } from "../pods/login.js";
import { hasMissedDeadline, recordMissedDeadline } from "./record.js";
import { podStatusOf } from "./status.js";
import { up } from "./up.js";

export function requireWelcome(attempt: Attempt): void {
  const { course, assignment, id, pod } = attempt;
  if (course.isPersonal) {
    if (!attempt.hasPod()) throw pod.missing();
    return;
  }
  course.requireOpen();
  if (course.settings().purging && !attempt.hasPod())
    throw new InputError(t("This class is being ended, and your pod is removed."), t("Your instructor has your work."));
  course.named(id);
  const flag = assignment.flags.all().get(id);
  const whose = `${shellWord(id)}${assignment.option()}`;
  if (flag)
    throw new InputError(
      t("The pod was stopped: {flag}.", { flag }),
      t("The instructor fixes it with `lab class reset {whose} --skip-large`, then `lab class restore {whose}`.", {
        whose,
      }),
    );
}

/** Starts the pod, or makes it, unless the class has ended or the pod is flagged. */
export async function startIfWelcome(attempt: Attempt, progress = SILENT): Promise<void> {
  requireWelcome(attempt);
  await up(attempt, {}, progress, () => requireWelcome(attempt));
}

/** As `startIfWelcome`, but leaves a running pod as it is. */
export async function wake(attempt: Attempt): Promise<void> {
  const { pod } = attempt;
  requireWelcome(attempt);
  const usable = (await podStatusOf(attempt)) === "running" && !attempt.podRecord().pendingMachines;
  if (!usable) await startIfWelcome(attempt);
  else if (hasMissedDeadline(attempt)) await pod.locked(() => recordMissedDeadline(attempt));
}

/** An SSH connection to a pod that is awake. It opens under the lock, and so never in the middle of a restore. */
export async function logIn(attempt: Attempt): Promise<Client> {
  const { pod } = attempt;
  const sshd = await pod.locked(async () => {
    requireWelcome(attempt);
    return startSshd(pod);
  });
  return logInTo(pod, sshd);
}

/** In a course, or for someone who joined by a link, a pod is made at its first use. */
export async function makeIfFirstUse(attempt: Attempt, progress = SILENT): Promise<void> {
  if (!attempt.findPodRecord() && attempt.isMadeAtFirstUse()) await startIfWelcome(attempt, progress);
}
