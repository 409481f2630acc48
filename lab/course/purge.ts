import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { EMBEDDED_HOST } from "../engines/docker/embedded.js";
import { gradeRecorded, inOne, type Stale, type UpdateOptions } from "../grading/up-to-date.js";
import type { Attempt } from "../model/attempt.js";
import { attemptsWithRecords } from "../model/open-attempt.js";
import type { SaveOptions } from "../pods/read.js";
import type { App } from "../runtime/app.js";
import { NOTHING_SAVED, type Saved, stopAndSave } from "../workspace/save.js";

const NOTICE = t("This pod is being removed. Your work is saved first, and your points stay.");

export interface Purged extends Saved {
  stale?: Stale;
}

/** Takes a snapshot, removes the pod with its workspace, and grades what no grade has seen. */
export async function purge(attempt: Attempt, options: SaveOptions & UpdateOptions): Promise<Purged> {
  const { pod } = attempt;
  if (pod.adopted)
    throw new InputError(
      "Compose owns this pod.",
      "Save the work with `lab export FILE --pod compose`, then run `docker compose down --volumes`.",
    );
  if (!attempt.findPodRecord()) return NOTHING_SAVED;
  const saved = await attempt.change(async (): Promise<Saved> => {
    const result = await stopAndSave(attempt, "purge", NOTICE, options);
    attempt.updatePod({ purged: true, pending: undefined, carried: undefined });
    await (await pod.engine()).remove(pod.id, { workspace: true });
    return result;
  });
  // From the snapshot, since only that is sure to hold the last keystroke.
  return { ...saved, stale: inOne(await gradeRecorded(attempt, "purge", options)) };
}

/** Takes a snapshot of each of this state folder's pods on the embedded engine, which is about to go, and stops it. */
export async function* saveEmbeddedPods(app: App, options: SaveOptions): AsyncIterable<Saved & { name: string }> {
  process.env.DOCKER_HOST = EMBEDDED_HOST;
  for (const attempt of attemptsWithRecords(app)) {
    const { pod, name } = attempt;
    if (!attempt.hasPod() || attempt.podRecord().engine.name !== "docker") continue;
    const engine = await pod.engine();
    if ((await engine.find(pod.id)) || (await engine.hasWorkspace(pod.id)))
      yield { ...(await attempt.change(() => stopAndSave(attempt, "purge", NOTICE, options))), name };
  }
}
