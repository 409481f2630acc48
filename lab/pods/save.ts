// Saving a workspace before it is replaced or removed. Call these with the pod locked.
import { provideContainer } from "./lifecycle.js";
import { announce } from "./notice.js";
import { deleteUnskippable, readForSaving, type SaveOptions, TooLargeToSkip } from "./oversize.js";
import type { Pod } from "./pod.js";
import type { Snapshot, SnapshotReason } from "./snapshots.js";
import { takeSnapshot, workOf } from "./workspace.js";

export interface Saved {
  /** Absent if the workspace held no work. */
  snapshot?: Snapshot;
  leftOut: string[];
}

export async function save(
  pod: Pod,
  reason: SnapshotReason,
  options: SaveOptions,
  deleted: string[] = [],
): Promise<Saved> {
  const read = await readForSaving(pod, options);
  const leftOut = [...deleted, ...read.leftOut];
  return { snapshot: await takeSnapshot(pod, { ...workOf(pod, read.workspace), leftOut }, reason), leftOut };
}

async function saveStopped(pod: Pod, reason: SnapshotReason, options: SaveOptions): Promise<Saved> {
  try {
    return await save(pod, reason, options);
  } catch (error) {
    if (!(error instanceof TooLargeToSkip)) throw error;
    return save(pod, reason, options, await deleteUnskippable(pod));
  }
}

/**
 * Saves what the engine still has of the pod, even if that is half made or has lost its container.
 * The pod is stopped first, so that nothing is written after the snapshot, and runs on if that fails.
 * `notice` tells whoever is logged in why.
 */
export async function stopAndSave(
  pod: Pod,
  reason: SnapshotReason,
  notice: string,
  options: SaveOptions,
): Promise<Saved> {
  const engine = await pod.engine();
  const { pending, port, generation } = pod.record;
  // A pod that never got its first workspace holds no work, and may not even be able to start.
  if (pending && generation === 1) return { leftOut: [] };
  const state = await engine.find(pod.id);
  if (!state && !(await provideContainer(pod))) return { leftOut: [] };
  if (state?.running) {
    // A refusal should not cost someone their own shell, so it is sought before the stop. A class saves the time.
    if (!options.skipLarge && port !== undefined) await save(pod, reason, options);
    await announce(pod, notice);
  }
  await (await pod.engine()).stop(pod.id);
  try {
    return await saveStopped(pod, reason, options);
  } catch (error) {
    if (state?.running) await (await pod.engine()).start(pod.id);
    throw error;
  }
}
