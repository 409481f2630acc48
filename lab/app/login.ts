// What a login does: it wakes the pod, and gets in.
import type { Client } from "ssh2";
import { InputError } from "../../common/errors.js";
import { SILENT } from "../../common/progress.js";

import { logInTo, startSshd } from "../pods/login.js";
import type { Learner } from "./learner.js";
import { up } from "./up.js";

function requireWelcome({ classroom, id, pod }: Learner): void {
  if (!classroom) {
    if (pod.record.purged) throw pod.missing();
    return;
  }
  classroom.requireOpen();
  if (classroom.settings.purging && !pod.isMade)
    throw new InputError("This class is being ended, and your pod is removed.", "Your instructor has your work.");
  const { flag } = classroom.named(id);
  if (flag)
    throw new InputError(
      `The pod was stopped: ${flag}.`,
      `The instructor fixes it with \`lab class reset ${id} --skip-large\`, then \`lab class restore ${id}\`.`,
    );
}

/** Starts the pod, or makes it, unless the class has ended or the pod is flagged. */
export async function startIfWelcome(learner: Learner): Promise<void> {
  requireWelcome(learner);
  await up(learner, {}, SILENT, () => requireWelcome(learner));
}

/** As `startIfWelcome`, but leaves a running pod as it is. */
export async function wake(learner: Learner): Promise<void> {
  const { pod } = learner;
  requireWelcome(learner);
  const usable = pod.intact && !pod.record.pending && (await (await pod.engine()).find(pod.id))?.running;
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
