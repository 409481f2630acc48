// Starting a pod, from whatever state it is in. Call these with the pod locked.

import type { Progress } from "../../common/progress.js";
import { OverLimit } from "../../common/workspace/limits.js";
import { scaffoldOf } from "../../grader/exercise/exercise.js";
import type { Image } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { provideContainer, replaceContainer, start } from "./container.js";
import { readAttempt, recordMissedDeadline, recordWork, storedWork } from "./record.js";
import { foldersToKeep, markPending, writeInNewPod } from "./replace.js";
import { isReadable, save } from "./save.js";

async function finishPending(attempt: Attempt, archive: string, image: Image, progress: Progress): Promise<void> {
  const workspace = await attempt.snapshots.open(archive);
  const { origin } = attempt.podRecord();
  let kept: string[] = [];
  // The learner may have gone on working since the crash.
  if (await isReadable(attempt)) {
    await (await attempt.pod.engine()).stop(attempt.pod.id);
    // It can be over the limit only if the command that was cut short had --skip-large.
    const { skipped } = await save(attempt, "restore", { skipLarge: true });
    if (origin?.by === "restore" || origin?.solved.length) kept = foldersToKeep(skipped, workspace);
  }
  await writeInNewPod(attempt, workspace, image, kept, progress);
}

async function recreate(attempt: Attempt, image: Image, progress: Progress): Promise<void> {
  progress.step("Replacing the pod for its new image, port or machines. The workspace is kept.");
  try {
    await recordWork(attempt, await readAttempt(attempt), "upgrade");
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    progress.step(`${error.message} It is kept without a snapshot.`);
  }
  await replaceContainer(attempt, image);
}

async function startAfresh(attempt: Attempt, image: Image, progress: Progress): Promise<void> {
  const workspace = scaffoldOf(attempt.exercise());
  await markPending(attempt, { by: "start", workspace, solved: [] });
  await writeInNewPod(attempt, workspace, image, [], progress);
}

/** For a pod that is new, or whose workspace is not on the engine. It is the same work in a new place. */
async function resume(attempt: Attempt, image: Image, progress: Progress): Promise<void> {
  const stored = await storedWork(attempt, progress);
  if (!stored) return startAfresh(attempt, image, progress);
  const { workspace, snapshot } = stored;
  if (snapshot && !attempt.podRecord().carried)
    progress.step(`The pod's workspace is gone from the engine. Bringing back snapshot ${snapshot.id}.`);
  attempt.updatePod({ carried: true, purged: undefined, ...(snapshot && { edition: snapshot.edition }) });
  await recordMissedDeadline(attempt);
  await writeInNewPod(attempt, workspace, image, [], progress);
}

/** Brings the pod to running as its record describes it, and never drops work on the way. */
export async function bringUp(attempt: Attempt, image: Image, progress: Progress): Promise<void> {
  const { pod } = attempt;
  const { pending, carried, purged, port } = attempt.podRecord();
  if (pending) return finishPending(attempt, pending.archive, image, progress);
  // To purge a pod of one's own is to start over. In a class, it was not the learner's choice.
  if (purged && attempt.course.isPersonal) return startAfresh(attempt, image, progress);
  const state = await (await pod.engine()).find(pod.id);
  if (purged || carried || !(state || (await provideContainer(attempt)))) return resume(attempt, image, progress);
  await recordMissedDeadline(attempt);
  const hasMachines = image.machines.length > 0;
  const fits =
    state?.imageIdentity === image.identity &&
    state.port === port &&
    state.hasMachines === hasMachines &&
    state.memoryBytes === image.memoryBytes;
  if (state && !pod.adopted && !fits) await recreate(attempt, image, progress);
  if (state?.hasMachines && !hasMachines) await (await pod.engine()).removeMachines(pod.id);
  await start(attempt, progress);
}
