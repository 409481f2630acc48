// What learners do to their own pods, without the instructor.
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import type { Attempt } from "../model/attempt.js";
import { logForPod } from "../people/audit.js";
import { requireWelcome, startIfWelcome } from "./login.js";
import { announce } from "./notice.js";
import { renew } from "./renew.js";
import { type Restored, restore } from "./restore.js";
import { stop } from "./up.js";

const PAUSE_MS = 5000;
const NOTICE = t("This pod is restarting, as you asked. Your workspace stays as it is. Log in again in a moment.");

/** By pod, until a little after each restart has ended. */
const restarting = new Set<string>();

export function restoreOwn(attempt: Attempt, snapshot: string): Promise<Restored> {
  requireWelcome(attempt);
  return logForPod(attempt, { action: "restore", detail: `snapshot ${snapshot}` }, () =>
    restore(attempt, snapshot, {}),
  );
}

/** Ends every program in the pod. A `fresh` one is new, with new machines, but for its workspace. A refusal is thrown at once. */
export function restartOwn(attempt: Attempt, fresh: boolean): Promise<void> {
  const { pod } = attempt;
  requireWelcome(attempt);
  if (pod.adopted) throw new InputError("Compose owns this pod.", "Run `docker compose restart`.");
  if (restarting.has(pod.id))
    throw new InputError(t("This pod has only just been restarted."), t("Try again in a moment."));
  restarting.add(pod.id);
  const restart = async (): Promise<void> => {
    if (fresh) return void (await renew(attempt, NOTICE));
    await announce(attempt, NOTICE);
    await stop(attempt);
    await startIfWelcome(attempt);
  };
  const entry = { action: "restart", detail: fresh ? "with a new system" : undefined } as const;
  return logForPod(attempt, entry, restart).finally(() =>
    setTimeout(() => restarting.delete(pod.id), PAUSE_MS).unref(),
  );
}
