import { InputError } from "../../../common/errors.js";
import type { Progress } from "../../engines/engine.js";
import { startingWorkspace } from "../../pods/catch-up.js";
import { SILENT, up } from "../../pods/lifecycle.js";
import type { SaveOptions } from "../../pods/oversize.js";
import type { Pod } from "../../pods/pod.js";
import { reset, restore } from "../../pods/replace.js";
import type { Saved } from "../../pods/saved.js";
import { forEachLearner, type OnOutcome, type Outcome } from "./batch.js";
import type { Classroom } from "./classroom.js";

function requireOpen(classroom: Classroom): void {
  if (classroom.settings.purged)
    throw new InputError(
      "This class has ended, and its pods are removed.",
      "`lab class up ROSTER.csv` starts a new one.",
    );
}

export async function bringUp(classroom: Classroom, id: string): Promise<Pod> {
  requireOpen(classroom);
  const { flag } = classroom.named(id);
  if (flag)
    throw new InputError(
      `The pod was stopped: ${flag}.`,
      `The instructor fixes it with \`lab class reset ${id} --skip-large\`, then \`lab class restore ${id}\`.`,
    );
  const pod = classroom.podOf(id);
  await up(pod, { exercise: classroom.exercise, engine: classroom.settings.engine }, SILENT);
  return pod;
}

/** Starts the learner's pod if it is stopped, and leaves a running one as it is. */
export async function wake(classroom: Classroom, id: string): Promise<Pod> {
  const pod = classroom.podOf(id);
  const usable =
    pod.stored &&
    !pod.record.pending &&
    !classroom.named(id).flag &&
    (await (await pod.engine()).find(pod.id))?.running;
  return usable ? pod : bringUp(classroom, id);
}

export async function resetLearners(
  classroom: Classroom,
  ids: string[],
  toStep: number,
  options: SaveOptions,
  progress: Progress,
  onOutcome?: OnOutcome,
): Promise<Outcome<Saved>[]> {
  requireOpen(classroom);
  const [engine, exercise] = [await classroom.engine(), classroom.exercise];
  // Solved here once, so that every reset finds it ready.
  await startingWorkspace(
    exercise,
    toStep - 1,
    engine,
    await engine.provideImage(exercise.packages, progress),
    progress,
  );
  const resetOne = async (id: string): Promise<Saved> => {
    const pod = classroom.podOf(id);
    if (!pod.stored || pod.stored.purged) await up(pod, { exercise, engine: classroom.settings.engine }, SILENT);
    const saved = await reset(pod, toStep, options, SILENT);
    classroom.flag(id, null);
    return saved;
  };
  return forEachLearner(ids, resetOne, onOutcome);
}

export function restoreLearners(
  classroom: Classroom,
  ids: string[],
  snapshot: string | undefined,
  options: SaveOptions,
  onOutcome?: OnOutcome,
): Promise<Outcome<Awaited<ReturnType<typeof restore>>>[]> {
  requireOpen(classroom);
  return forEachLearner(ids, (id) => restore(classroom.podOf(id), snapshot, options), onOutcome);
}
