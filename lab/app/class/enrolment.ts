import { mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../../common/errors.js";
import { counted, listed } from "../../../common/text.js";
import { connect, type EngineChoice, placeOf } from "../../engines/connect.js";
import { type Progress, SSH_PORT } from "../../engines/engine.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { findExercise, referenceTo } from "../../pods/exercises.js";
import { labHome } from "../../pods/home.js";
import { Pod } from "../../pods/pod.js";
import { Classroom, type Settings } from "./classroom.js";
import { hasClass } from "./location.js";
import type { Learner } from "./roster.js";

const DEFAULTS = {
  diskMegabytes: 1024,
  address: { host: "127.0.0.1", sshPort: SSH_PORT, url: "http://127.0.0.1:8022" },
};

export interface ClassWish {
  exercise?: string;
  engine(remembered?: EngineChoice): EngineChoice;
  diskMegabytes?: number;
}

function requireFreeNames(roster: Learner[]): void {
  const taken = roster
    .map(({ id }) => new Pod(id).stored)
    .filter((record) => record?.port !== undefined && !record.purged);
  if (taken.length === 0) return;
  throw new InputError(
    `You have a pod of your own named ${listed(taken.map((record) => record?.name ?? ""))}.`,
    "Remove it with `lab down --purge --pod NAME`, or give the class another LAB_HOME.",
  );
}

/** Moves an ended class aside, so that a new learner with an old id never meets the old one's work. */
function retire(classroom: Classroom): string {
  const folder = join(labHome(), `class-${Date.now()}`);
  mkdirSync(join(folder, "pods"), { recursive: true });
  for (const pod of classroom.learners().map(({ id }) => new Pod(id))) {
    if (pod.stored?.purged) renameSync(pod.folder, join(folder, "pods", basename(pod.folder)));
  }
  classroom.retire(join(folder, "class.db"));
  return folder;
}

/** Records the class and its learners, once all is known to be in order. It starts no pod. */
export async function enrol(roster: Learner[], wish: ClassWish, progress: Progress): Promise<Classroom> {
  const before: Partial<Settings> = hasClass() ? new Classroom().settings : {};
  const exercise = findExercise(wish.exercise ?? before.exercise ?? DEFAULT_EXERCISE);
  const engine = wish.engine(before.engine);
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
  requireFreeNames(roster);
  await (await connect(engine)).provideImage(exercise.packages, progress);
  const classroom = new Classroom();
  if (before.purged) progress.step(`The last class's records and snapshots are kept in ${retire(classroom)}.`);
  const diskMegabytes = wish.diskMegabytes ?? before.diskMegabytes ?? DEFAULTS.diskMegabytes;
  classroom.enrol(
    { ...DEFAULTS, ...before, exercise: referenceTo(exercise), engine, diskMegabytes, purged: false },
    roster,
  );
  const listedIds = new Set(roster.map(({ id }) => id.toLowerCase()));
  const absent = classroom.learners().filter(({ id }) => !listedIds.has(id.toLowerCase()));
  if (absent.length > 0)
    progress.step(`Kept, though not in this roster: ${counted(absent.length, "learner")}, such as ${absent[0]?.id}.`);
  return classroom;
}
