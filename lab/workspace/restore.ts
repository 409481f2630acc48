import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { withoutSkipped } from "../../common/workspace/skipped.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { freeze } from "../engines/live-workspace.js";
import type { Attempt } from "../model/attempt.js";
import type { SaveOptions } from "../pods/read.js";
import { statesOf } from "../scoring/timeline.js";
import type { Snapshot } from "../store/snapshots.js";
import { asRestored } from "./answer-sheet.js";
import { foldersToKeep, markPending, writeInNewPod, writeInPlace } from "./replace.js";
import { prune } from "./retention.js";
import { readForSaving, type Saved, save, stopAndSave } from "./save.js";
import { snapshotNamed, visibleSnapshots } from "./snapshots.js";
import { start, startMachines } from "./start.js";

const NOTICE = t("This pod is being replaced, to bring back earlier work. Your present work is saved first.");

export interface Restored extends Saved {
  restored: Snapshot;
  /** It was chosen as the work from before the last reset. */
  undidReset: boolean;
}

/** What a plain restore brings back, if the present workspace began with a reset. */
export function workBeforeReset(attempt: Attempt): Snapshot | undefined {
  const { origin } = attempt.podRecord();
  return origin?.by === "reset" ? visibleSnapshots(attempt).find(({ id }) => id === origin.replaced) : undefined;
}

export function chooseById(attempt: Attempt, id: string): Snapshot {
  const snapshot = snapshotNamed(attempt, id);
  if (snapshot.exercise === attempt.exercise().name) return snapshot;
  throw new InputError(
    `Snapshot ${id} is of the exercise ${snapshot.exercise}.`,
    `Save it with ${attempt.pod.command(`export FILE --snapshot ${id}`)}.`,
  );
}

/** By its id, or else the first that differs from the present work. */
export async function chooseSnapshot(
  attempt: Attempt,
  id: string | undefined,
  present: Workspace | undefined,
): Promise<{ restored: Snapshot; workspace: Workspace }> {
  const open = async (restored: Snapshot) => ({ restored, workspace: await attempt.snapshots.open(restored.digest) });
  if (id !== undefined) return open(chooseById(attempt, id));
  const digest = present ? digestOf(present) : "";
  const last = statesOf(attempt.records().readings).at(-1);
  const same = last?.latest.digest === digest ? last.digests : [digest];
  const { name, skipRules } = attempt.exercise();
  for (const snapshot of [workBeforeReset(attempt) ?? [], visibleSnapshots(attempt)].flat()) {
    // A learner's own work can be just what a catch-up then wrote.
    const takesBack = attempt.isInstructor() && attempt.given().some((step) => !snapshot.given.includes(step));
    if (snapshot.exercise !== name || (same.includes(snapshot.digest) && !takesBack)) continue;
    const chosen = await open(snapshot);
    // An older snapshot may hold folders that are skipped now.
    if (takesBack || digestOf(asRestored(attempt, withoutSkipped(chosen.workspace, skipRules))) !== digest)
      return chosen;
  }
  throw new InputError(
    t("No snapshot differs from the workspace, so there is nothing to bring back."),
    t("{command} lists them.", { command: attempt.pod.command("snapshots") }),
  );
}

/** Takes a snapshot, then brings another back. Default: the work from before the last reset, else the newest that differs. */
export function restore(attempt: Attempt, id: string | undefined, options: SaveOptions): Promise<Restored> {
  const { pod } = attempt;
  attempt.course.requireOpen();
  return attempt.change(async () => {
    if (!attempt.hasPod()) throw pod.missing();
    const { pending, carried } = attempt.podRecord();
    const state = pending || carried ? undefined : await pod.find();
    // Read first, so that a refusal disturbs nothing in the pod.
    const present = state || carried ? (await readForSaving(attempt, options)).workspace : undefined;
    const { restored, workspace } = await chooseSnapshot(attempt, id, present);
    const undidReset = id === undefined && restored.id === workBeforeReset(attempt)?.id;
    if (state && !state.running) await (await pod.engine()).start(pod.id);
    // Shells stay open, and stand still meanwhile. A pod that cannot do that is replaced.
    const frozen = state && (await freeze(await pod.engine(), pod.address()));
    let saved: Saved;
    try {
      const image = frozen ? undefined : await pod.provideImage();
      saved = await (frozen ? save(attempt, "restore", options) : stopAndSave(attempt, "restore", NOTICE, options));
      const [solved, replaced] = [restored.given, saved.snapshot?.id];
      await markPending(attempt, { by: "restore", workspace, snapshot: restored, solved, replaced });
      let kept = foldersToKeep(saved.skipped, workspace);
      if (!(frozen && (await writeInPlace(attempt, workspace, kept))))
        kept = await writeInNewPod(attempt, workspace, image ?? (await pod.provideImage()), kept);
      saved = { ...saved, kept };
    } finally {
      await frozen?.thaw();
    }
    prune(attempt);
    if (state && !state.running) await start(attempt);
    else if (attempt.podRecord().pendingMachines) await startMachines(attempt);
    return { ...saved, restored, undidReset };
  });
}
