// Starting a pod, from whatever state it is in. Call these with the pod locked.
import { type Progress, SILENT } from "../../common/progress.js";
import { OverLimit } from "../../common/workspace/limits.js";
import { scaffoldOf } from "../../grader/exercise/exercise.js";
import type { Image } from "../engines/engine.js";
import { layInNewPod, markPending } from "./lay.js";
import { readForSaving } from "./oversize.js";
import type { Pod } from "./pod.js";
import { start } from "./start.js";
import { readWorkspace, snapshotsOf, takeSnapshot, workOf } from "./workspace.js";

/** Gives a workspace that has lost its container a new one, which is the only way to read it. */
export async function provideContainer(pod: Pod): Promise<boolean> {
  const engine = await pod.engine();
  if (await engine.find(pod.id)) return true;
  if (pod.adopted) throw pod.missing();
  if (!(await engine.hasWorkspace(pod.id))) return false;
  const image = await engine.provideImage(pod.exercise.packages, SILENT);
  await (await pod.engine()).create(pod.address, { image, port: pod.record.port });
  return true;
}

async function finishPending(pod: Pod, pending: string, image: Image): Promise<void> {
  const workspace = await pod.snapshots.open(pending);
  // The learner may have gone on working since the crash, unless this is the pod's first workspace.
  if (pod.record.generation !== 1 && (await provideContainer(pod))) {
    await (await pod.engine()).stop(pod.id);
    // It can be over the limit only if the command that was cut short had --skip-large.
    const { workspace: found } = await readForSaving(pod, { skipLarge: true });
    await takeSnapshot(pod, workOf(pod, found), "restore");
  }
  await layInNewPod(pod, workspace, image);
}

/** A new container around the same workspace. */
async function recreate(pod: Pod, image: Image, progress: Progress): Promise<void> {
  progress.step("Replacing the pod for its new image or port. The workspace is kept.");
  try {
    await takeSnapshot(pod, workOf(pod, await readWorkspace(pod)), "upgrade");
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    progress.step(`${error.message} It is kept without a snapshot.`);
  }
  await (await pod.engine()).remove(pod.id, { workspace: false });
  await (await pod.engine()).create(pod.address, { image, port: pod.record.port });
}

async function startAfresh(pod: Pod, image: Image): Promise<void> {
  const scaffold = scaffoldOf(pod.exercise);
  await markPending(pod, scaffold, [], { by: "start" });
  await layInNewPod(pod, scaffold, image);
}

/** For a pod that is new, or whose workspace is gone: the newest snapshot that is whole, if any. */
async function startFromSnapshot(pod: Pod, image: Image, progress: Progress): Promise<void> {
  for (const { id, digest, given } of snapshotsOf(pod)) {
    const workspace = await pod.snapshots.open(digest).catch(() => progress.step(`Snapshot ${id} is damaged.`));
    if (!workspace) continue;
    progress.step(`The pod's workspace is gone from the engine. Bringing back snapshot ${id}.`);
    await markPending(pod, workspace, given, { by: "restore" });
    return layInNewPod(pod, workspace, image);
  }
  await startAfresh(pod, image);
}

/** Brings the pod to running as its record describes it, and never drops work on the way. */
export async function bringUp(
  pod: Pod,
  image: Image,
  afterPurge: "afresh" | "resume",
  progress: Progress,
): Promise<void> {
  const { pending, purged, port } = pod.record;
  const state = await (await pod.engine()).find(pod.id);
  if (pending) return finishPending(pod, pending, image);
  if (purged && afterPurge === "afresh") return startAfresh(pod, image);
  if (purged || !(state || (await provideContainer(pod)))) return startFromSnapshot(pod, image, progress);
  if (state && !pod.adopted && (state.imageIdentity !== image.identity || state.port !== port))
    await recreate(pod, image, progress);
  await start(pod);
}
