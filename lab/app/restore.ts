import { InputError, unlessDamaged } from "../../common/errors.js";
import { SILENT } from "../../common/progress.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { freeze } from "../engines/live-workspace.js";
import { layInNewPod, layInPlace, markPending } from "../pods/lay.js";
import { readForSaving, type SaveOptions } from "../pods/oversize.js";
import type { Pod } from "../pods/pod.js";
import { type Saved, save, stopAndSave } from "../pods/save.js";
import type { Snapshot } from "../pods/snapshots.js";
import { start } from "../pods/start.js";
import { snapshotsOf } from "../pods/workspace.js";
import type { Learner } from "./learner.js";
import { prune } from "./retention.js";
import { snapshotNamed } from "./snapshots.js";

const NOTICE = "This pod is being replaced, to bring back earlier work. Your present work is saved first.";

export interface Restored extends Saved {
  restored: Snapshot;
  /** It was chosen as the work from before the last reset. */
  undidReset: boolean;
}

/** What a plain restore brings back, if the present workspace began with a reset. */
export function workBeforeReset({ pod }: Learner): Snapshot | undefined {
  const { origin } = pod.record;
  return origin?.by === "reset" ? snapshotsOf(pod).find(({ id }) => id === origin.replaced) : undefined;
}

function chooseById(learner: Learner, id: string): Snapshot {
  const snapshot = snapshotNamed(learner, id);
  if (snapshot.exercise === learner.exercise.name) return snapshot;
  throw new InputError(
    `Snapshot ${id} is of the exercise ${snapshot.exercise}.`,
    `Save it with ${learner.pod.command(`export FILE --snapshot ${id}`)}.`,
  );
}

function chooseDefault(learner: Learner, presentDigest: string | undefined): Snapshot {
  const candidates = [workBeforeReset(learner) ?? [], snapshotsOf(learner.pod)].flat();
  const chosen = candidates.find(({ digest }) => digest !== presentDigest);
  if (chosen) return chosen;
  throw new InputError(
    "No snapshot differs from the workspace, so there is nothing to bring back.",
    `${learner.pod.command("snapshots")} lists them.`,
  );
}

/** Shells stay open, and stand still meanwhile. Resolves to undefined, with nothing done, if the pod cannot do that. */
async function replaceInPlace(pod: Pod, workspace: Workspace, given: string[], options: SaveOptions) {
  const frozen = await freeze(await pod.engine(), pod.address);
  if (!frozen) return undefined;
  try {
    const saved = await save(pod, "restore", options);
    await markPending(pod, workspace, given, { by: "restore" });
    await layInPlace(pod, workspace);
    return saved;
  } finally {
    await frozen.thaw();
  }
}

async function replacePod(pod: Pod, workspace: Workspace, given: string[], options: SaveOptions): Promise<Saved> {
  const image = await (await pod.engine()).provideImage(pod.exercise.packages, SILENT);
  const saved = await stopAndSave(pod, "restore", NOTICE, options);
  await markPending(pod, workspace, given, { by: "restore" });
  await layInNewPod(pod, workspace, image);
  return saved;
}

/** Takes a snapshot, then brings another back. Default: the work from before the last reset, else the newest that differs. */
export function restore(learner: Learner, id: string | undefined, options: SaveOptions): Promise<Restored> {
  const { pod, classroom } = learner;
  unlessDamaged(() => classroom?.requireOpen());
  return learner.change(async () => {
    if (pod.record.purged) throw pod.missing();
    const state = pod.record.pending ? undefined : await (await pod.engine()).find(pod.id);
    // Read first, so that a refusal disturbs nothing in the pod.
    const present = state && digestOf((await readForSaving(pod, options)).workspace);
    const restored = id === undefined ? chooseDefault(learner, present) : chooseById(learner, id);
    const undidReset = id === undefined && restored.id === workBeforeReset(learner)?.id;
    const workspace = await pod.snapshots.open(restored.digest);
    if (state && !state.running) await (await pod.engine()).start(pod.id);
    const saved =
      (state && (await replaceInPlace(pod, workspace, restored.given, options))) ??
      (await replacePod(pod, workspace, restored.given, options));
    prune(learner);
    if (state && !state.running) await start(pod);
    return { ...saved, restored, undidReset };
  });
}
