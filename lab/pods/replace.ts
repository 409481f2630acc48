import { InputError } from "../../common/errors.js";
import { digestOf } from "../../common/workspace/workspace.js";
import { recallProgress } from "../app/grade.js";
import type { Progress } from "../engines/engine.js";
import { startingWorkspace } from "./catch-up.js";
import { layInNewPod, layInPlace, markPending, SILENT, start } from "./lifecycle.js";
import { deleteUnskippable, readForSaving, type SaveOptions, TooLargeToSkip } from "./oversize.js";
import type { Pod } from "./pod.js";
import type { Saved } from "./saved.js";
import type { Snapshot, SnapshotReason } from "./snapshots.js";
import { takeSnapshot } from "./workspace.js";

async function save(pod: Pod, reason: SnapshotReason, options: SaveOptions): Promise<Saved> {
  const { workspace, leftOut } = await readForSaving(pod, options);
  return { snapshot: await takeSnapshot(pod, workspace, reason), leftOut };
}

/** Stopped first, so that nothing can be written after the snapshot. If that fails, the pod runs on. */
async function stopAndSave(pod: Pod, running: boolean, reason: SnapshotReason, options: SaveOptions): Promise<Saved> {
  const engine = await pod.engine();
  // A refusal should not cost someone their own shell, so it is sought before the stop. A class saves the time.
  if (running && !options.skipLarge && pod.record.port !== undefined) await save(pod, reason, options);
  await engine.stop(pod.id);
  try {
    return await save(pod, reason, options).catch(async (error) => {
      if (!(error instanceof TooLargeToSkip)) throw error;
      const deleted = await deleteUnskippable(pod);
      const { snapshot, leftOut } = await save(pod, reason, options);
      return { snapshot, leftOut: [...deleted, ...leftOut] };
    });
  } catch (error) {
    if (running) await engine.start(pod.id);
    throw error;
  }
}

/** Saves what the engine still has of the pod, even if that is half made, or a workspace without its container. */
async function saveRemains(pod: Pod, reason: SnapshotReason, options: SaveOptions): Promise<Saved> {
  const engine = await pod.engine();
  const { pending, port, generation } = pod.record;
  // A pod that never got its first workspace holds no work, and may not even be able to start.
  if (pending && generation === 1) return { leftOut: [] };
  const state = await engine.find(pod.id);
  if (!state) {
    if (pod.adopted) throw pod.missing();
    if (!(await engine.hasWorkspace(pod.id))) return { leftOut: [] };
    await engine.create(pod.address, { image: await engine.provideImage(pod.exercise.packages, SILENT), port });
  }
  return stopAndSave(pod, state?.running ?? false, reason, options);
}

/** A new pod in which the steps before `toStep` are solved. */
export async function reset(pod: Pod, toStep: number, options: SaveOptions, progress: Progress): Promise<Saved> {
  const engine = await pod.engine();
  const image = await engine.provideImage(pod.exercise.packages, progress);
  const workspace = await startingWorkspace(pod.exercise, toStep - 1, engine, image, progress);
  return pod.locked(async () => {
    if (pod.record.purged) throw pod.missing();
    const saved = await saveRemains(pod, "reset", options);
    await markPending(pod, workspace, toStep - 1);
    await layInNewPod(pod, workspace, image);
    pod.snapshots.prune();
    await start(pod);
    return saved;
  });
}

function choose(pod: Pod, id: string | undefined, currentDigest: string): Snapshot {
  const snapshots = pod.snapshots.list();
  const usable = snapshots.filter(({ exercise }) => exercise === pod.exercise.name);
  const chosen = usable.find((each) => (id === undefined ? each.digest !== currentDigest : each.id === id));
  if (chosen) return chosen;
  const other = snapshots.find((each) => each.id === id);
  if (other)
    throw new InputError(
      `Snapshot ${id} is of the exercise ${other.exercise}.`,
      `Save it with ${pod.command(`export FILE --snapshot ${id}`)}.`,
    );
  const cause =
    id === undefined
      ? "No snapshot differs from the workspace, so there is nothing to bring back."
      : `There is no snapshot ${id}.`;
  throw new InputError(cause, `${pod.command("snapshots")} lists them.`);
}

/** Replaces the workspace alone, so that shells stay open. Default: the newest snapshot that differs. */
export function restore(
  pod: Pod,
  id: string | undefined,
  options: SaveOptions,
): Promise<Saved & { restored: Snapshot }> {
  return pod.locked(async () => {
    const engine = await pod.engine();
    const { running } = await pod.state();
    const { workspace: current, leftOut } = await readForSaving(pod, options);
    const restored = choose(pod, id, digestOf(current));
    const workspace = await pod.snapshots.open(restored.digest);
    const snapshot = await takeSnapshot(pod, current, "restore");
    if (!running) await engine.start(pod.id);
    await markPending(pod, workspace, restored.givenThrough);
    await layInPlace(pod, workspace);
    await recallProgress(pod, workspace);
    pod.snapshots.prune();
    if (!running || !(await pod.state()).running) await start(pod);
    return { snapshot, leftOut, restored };
  });
}

export function purge(pod: Pod, options: SaveOptions): Promise<Saved> {
  if (pod.adopted)
    throw new InputError(
      "Compose owns this pod.",
      "Save the work with `lab export FILE --pod compose`, then run `docker compose down --volumes`.",
    );
  return pod.locked(async () => {
    const saved = await saveRemains(pod, "purge", options);
    pod.update({ purged: true, pending: undefined });
    await (await pod.engine()).remove(pod.id, { workspace: true });
    return saved;
  });
}

/** For a pod whose engine is about to go. */
export function saveAndStop(pod: Pod, options: SaveOptions): Promise<Saved> {
  return pod.locked(() => saveRemains(pod, "purge", options));
}
