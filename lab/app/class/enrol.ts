import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { counted, listed } from "../../../common/text.js";
import { connect, type EngineChoice, placeOf } from "../../engines/connect.js";
import { SSH_PORT } from "../../engines/engine.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { findExercise, referenceTo } from "../../pods/exercises.js";
import { labHome } from "../../pods/home.js";
import type { App } from "../app.js";
import { Classroom, type Settings } from "./classroom.js";
import type { RosterEntry } from "./roster.js";

const DEFAULTS = {
  diskMegabytes: 1024,
  address: { host: "127.0.0.1", sshPort: SSH_PORT, url: "http://127.0.0.1:8022" },
};

export interface ClassChoices {
  exercise?: string;
  engine(remembered?: EngineChoice): EngineChoice;
  diskMegabytes?: number;
}

function requireFreeNames(classroom: Classroom, roster: RosterEntry[]): void {
  const taken = roster
    .map(({ id }) => classroom.learner(id).pod.intact)
    .filter((record) => record?.port !== undefined && !record.purged);
  if (taken.length === 0) return;
  throw new InputError(
    `You have a pod of your own named ${listed(taken.map((record) => record?.name ?? ""))}.`,
    "Remove it with `lab down --purge --pod NAME`, or give the class another LAB_HOME.",
  );
}

/** Moves an ended class aside, so that a new learner with an old id never meets the old one's work. */
function retire(classroom: Classroom): string {
  const folder = join(labHome(), `class-${classroom.app.clock().getTime()}`);
  mkdirSync(join(folder, "pods"), { recursive: true });
  for (const pod of classroom.ids.map((id) => classroom.learner(id).pod)) {
    if (pod.intact?.purged) renameSync(pod.folder, join(folder, "pods", pod.key));
  }
  classroom.retire(join(folder, "class.db"));
  return folder;
}

/** Records the class and its learners, once all is known to be in order. It starts no pod. */
export async function enrol(
  app: App,
  roster: RosterEntry[],
  choices: ClassChoices,
  progress: Progress,
): Promise<Classroom> {
  const classroom = new Classroom(app);
  const before: Partial<Settings> = app.classDatabase.exists ? classroom.settings : {};
  const exercise = findExercise(choices.exercise ?? before.exercise ?? DEFAULT_EXERCISE);
  const engine = choices.engine(before.engine);
  if (
    before.exercise &&
    !before.purged &&
    (before.exercise !== referenceTo(exercise) || placeOf(before.engine ?? engine) !== placeOf(engine))
  ) {
    throw new InputError(
      `This class works on ${before.exercise}, on ${placeOf(before.engine ?? engine)}.`,
      "End it with `lab class down --purge`, or give the new class another LAB_HOME.",
    );
  }
  requireFreeNames(classroom, roster);
  await (await connect(engine)).provideImage(exercise.packages, progress);
  if (before.purged) progress.step(`The last class's records and snapshots are kept in ${retire(classroom)}.`);
  const diskMegabytes = choices.diskMegabytes ?? before.diskMegabytes ?? DEFAULTS.diskMegabytes;
  classroom.enrol(
    { ...DEFAULTS, ...before, exercise: referenceTo(exercise), engine, diskMegabytes, purging: false, purged: false },
    roster,
  );
  const listedIds = new Set(roster.map(({ id }) => id.toLowerCase()));
  const absent = classroom.members().filter(({ id }) => !listedIds.has(id.toLowerCase()));
  if (absent.length > 0)
    progress.step(`Kept, though not in this roster: ${counted(absent.length, "learner")}, such as ${absent[0]?.id}.`);
  return classroom;
}
