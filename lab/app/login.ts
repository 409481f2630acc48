// What a login does: it wakes the pod, and gets in.

import type { Client } from "ssh2";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { SILENT } from "../../common/progress.js";
import { shellWord } from "../../common/shell-word.js";
import { logInTo, startSshd } from "../pods/login.js";
import type { Learner } from "./learner.js";
import { up } from "./up.js";

export function requireWelcome({ classroom, assignment, id, pod }: Learner): void {
  if (!classroom || !assignment) {
    if (pod.record.purged) throw pod.missing();
    return;
  }
  classroom.requireOpen();
  if (classroom.settings.purging && !pod.isMade)
    throw new InputError(t("This class is being ended, and your pod is removed."), t("Your instructor has your work."));
  classroom.named(id);
  const flag = assignment.flags.all().get(id);
  const whose = `${shellWord(id)}${assignment.course ? ` --exercise ${assignment.name}` : ""}`;
  if (flag)
    throw new InputError(
      t("The pod was stopped: {flag}.", { flag }),
      t("The instructor fixes it with `lab class reset {whose} --skip-large`, then `lab class restore {whose}`.", {
        whose,
      }),
    );
}

/** Starts the pod, or makes it, unless the class has ended or the pod is flagged. */
export async function startIfWelcome(learner: Learner, progress = SILENT): Promise<void> {
  requireWelcome(learner);
  await up(learner, {}, progress, () => requireWelcome(learner));
}

/** As `startIfWelcome`, but leaves a running pod as it is. */
export async function wake(learner: Learner): Promise<void> {
  const { pod } = learner;
  requireWelcome(learner);
  const isLaid = pod.intact && !pod.record.pending && !pod.record.carried && !pod.record.pendingMachines;
  const usable = isLaid && (await (await pod.engine()).find(pod.id))?.running;
  if (!usable) await startIfWelcome(learner);
}

/** An SSH connection to a pod that is awake. It opens under the lock, and so never in the middle of a restore. */
export async function logIn(learner: Learner): Promise<Client> {
  const { pod } = learner;
  const sshd = await pod.locked(async () => {
    requireWelcome(learner);
    return startSshd(pod);
  });
  return logInTo(pod, sshd);
}

/** In a course, or for someone who joined by a link, a pod is made at its first use. */
export async function makeIfFirstUse(learner: Learner, progress = SILENT): Promise<void> {
  if (learner.assignment && !learner.pod.stored && learner.isMadeAtFirstUse) await startIfWelcome(learner, progress);
}
