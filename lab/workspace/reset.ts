import { type Text, t } from "../../common/language/message.js";
import { type Progress, SILENT } from "../../common/progress.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import type { Engine, Image } from "../engines/engine.js";
import { startingWorkspace } from "../exercises/solved.js";
import type { Attempt } from "../model/attempt.js";
import type { SaveOptions } from "../pods/read.js";
import { statesOf } from "../scoring/timeline.js";
import { foldersToKeep, markPending, writeInNewPod } from "./replace.js";
import { prune } from "./retention.js";
import { type Saved, stopAndSave } from "./save.js";
import { up } from "./up.js";

/** What a reset writes. One serves a whole class, unless the exercise has parameters. */
export interface FreshStart {
  image: Image;
  workspace: Workspace;
  solved: string[];
}

/** The steps before `toStep` are solved, and so given. */
export async function prepareReset(
  engine: Engine,
  exercise: Exercise,
  toStep: number,
  progress: Progress,
): Promise<FreshStart> {
  const image = await engine.provideImage(exercise, progress);
  const workspace = await startingWorkspace(exercise, toStep - 1, engine, image, progress);
  return { image, workspace, solved: exercise.steps.slice(0, toStep - 1).map(({ id }) => id) };
}

/** A second reset with no work in between must not hide the work from before the first. */
function replacedWork(attempt: Attempt, { snapshot }: Saved): string | undefined {
  const { origin } = attempt.podRecord();
  const isUntouched = origin?.by === "reset" && (!snapshot || statesOf(attempt.records().readings).at(-1)?.by);
  return (isUntouched ? origin.replaced : undefined) ?? snapshot?.id;
}

function noticeFor({ course, actor }: Attempt): Text {
  if (course.isPersonal)
    return t("`lab reset` is replacing this pod. Your work is saved first, and `lab restore` brings it back.");
  return t(
    "{role, select, ta {A TA} other {Your instructor}} is resetting this pod. Your work is saved first, and your points stay. Log in again in a moment.",
    { role: actor.role },
  );
}

/** Takes a snapshot, then gives the learner a new pod. A catch-up is no fresh start, so it keeps the skipped folders. */
export async function reset(
  attempt: Attempt,
  { image, workspace, solved }: FreshStart,
  options: SaveOptions,
): Promise<Saved> {
  const { pod, course, assignment } = attempt;
  course.requireOpen();
  if (!course.isPersonal && !attempt.hasPod()) await up(attempt, {}, SILENT);
  return attempt.change(async () => {
    if (!attempt.hasPod()) throw pod.missing();
    // Only a restore takes a class's catch-up back, so there must be something to restore.
    const keepBlank = !course.isPersonal && solved.some((id) => !attempt.given().includes(id));
    const saved = await stopAndSave(attempt, "reset", noticeFor(attempt), { ...options, keepBlank });
    await markPending(attempt, { by: "reset", workspace, solved, replaced: replacedWork(attempt, saved) });
    assignment.flags.clear(attempt.id);
    const keepable = solved.length > 0 ? foldersToKeep(saved.skipped, workspace) : [];
    const kept = await writeInNewPod(attempt, workspace, image, keepable);
    prune(attempt);
    return { ...saved, kept };
  });
}
