// What a pod's folder and its engine still know, when its records are lost or come from an older copy. Call these with the pod locked.

import { existsSync, readdirSync, statSync } from "node:fs";
import { posix } from "node:path";
import { debugError } from "../../common/debug.js";
import { unlessDamaged } from "../../common/errors.js";
import type { Attempt } from "../model/attempt.js";
import { Snapshots } from "../store/snapshots.js";

/** Makes a snapshot of each archive that has none. Nobody knows what those hold, so they get every step that was ever given. */
export async function listStrayArchives(attempt: Attempt): Promise<void> {
  const { snapshots, app, pod } = attempt;
  if (!existsSync(snapshots.folder)) return;
  const edition = attempt.findPodRecord()?.edition;
  // A learner shares the folder with a purged pod of the instructor's own that had the same name.
  const known = [app.ownDatabase, app.classDatabase]
    .flatMap((database) => (database.exists() && unlessDamaged(() => new Snapshots(database, pod.key).list())) || [])
    .map(({ digest }) => digest);
  const given = [...new Set(attempt.adjustments().flatMap((each) => (each.kind === "given" ? each.steps : [])))];
  const strays = readdirSync(snapshots.folder)
    .flatMap((name) => /^([0-9a-f]{64})\.tar\.gz$/.exec(name)?.[1] ?? [])
    .filter((digest) => !known.includes(digest))
    .map((digest) => ({ digest, takenAt: statSync(snapshots.archive(digest)).mtime.toISOString() }));
  for (const stray of strays.sort((left, right) => left.takenAt.localeCompare(right.takenAt))) {
    const workspace = await snapshots.open(stray.digest).catch(debugError);
    const facts = { ...stray, exercise: attempt.exercise().name, given, edition };
    if (workspace) await snapshots.add(workspace, { ...facts, reason: "restore" });
  }
}

/** An older record may say that the workspace is gone or is to be replaced, and `lab up` would then write over newer work. */
export async function reconcileRecord(attempt: Attempt): Promise<void> {
  const { pod, course } = attempt;
  const { carried, purged } = attempt.podRecord();
  // First, so that the work is safe even if the engine cannot be asked.
  attempt.updatePod({ pending: undefined, carried: undefined, purged: undefined });
  let root: string | undefined;
  try {
    const engine = await pod.engine();
    root = (await engine.find(pod.id))?.root;
    if (!root && !(await engine.hasWorkspace(pod.id))) attempt.updatePod({ carried, purged });
  } catch (error) {
    debugError(error);
  }
  // It has been made for another exercise since, which `lab up` asks for.
  if (root && posix.basename(root) !== attempt.exercise().name) course.pods.forget(pod.key);
  else await listStrayArchives(attempt);
}
