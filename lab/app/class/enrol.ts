import { cpSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { shellWord } from "../../../common/shell-word.js";
import { counted, listed } from "../../../common/text.js";
import { connect, type EngineChoice, placeOf } from "../../engines/connect.js";
import { SSH_PORT } from "../../engines/engine.js";
import { labHome } from "../../home.js";
import { Pod, podFolders } from "../../pods/pod.js";
import { copiesFolder } from "../../pods/served-copy.js";
import type { App } from "../app.js";
import type { Course } from "../course/course.js";
import type { Act } from "../store/log.js";
import { Classroom, type Member, type Settings } from "./classroom.js";
import { deedsOf } from "./enrolment-log.js";
import { type Roster, type RosterEntry, readRoster } from "./roster.js";
import { changesBetween, keepingTas, noteRoles, type RosterChanges, warnOfSecondIds } from "./roster-changes.js";
import type { TableOptions } from "./roster-table.js";
import { adoptSources, exercisesIn, planSyllabus, type Syllabus } from "./syllabus.js";

const DEFAULTS = {
  diskMegabytes: 1024,
  address: { host: "127.0.0.1", sshPort: SSH_PORT, url: "http://127.0.0.1:8022" },
};

export interface ClassChoices {
  exercise?: string;
  /** The course's file. */
  course?: string;
  engine(remembered?: EngineChoice): EngineChoice;
  diskMegabytes?: number;
  reading: TableOptions;
}

export interface Enrolment extends Pick<Settings, "engine" | "diskMegabytes">, Syllabus {
  classroom: Classroom;
  changes: RosterChanges;
}

export function requireFreeNames(classroom: Classroom, roster: RosterEntry[], course: Course | null): void {
  const exercises = course?.exercises.map(({ name }) => name) ?? [];
  const folders = new Set(podFolders());
  if (folders.size === 0) return;
  const taken = roster
    .flatMap(({ id }) => [id, ...exercises.map((name) => `${id}+${name}`)])
    .map((name) => new Pod(name, classroom.app.clock))
    .map((pod) => (folders.has(pod.folder) ? pod.intact : undefined))
    .filter((record) => record?.port !== undefined && !record.purged);
  if (taken.length === 0) return;
  throw new InputError(
    `You have a pod of your own named ${listed(taken.map((record) => record?.name ?? ""))}.`,
    "Remove it with `lab down --purge --pod NAME`, or give the class another LAB_HOME.",
  );
}

/** Moves an ended class aside, so that a new learner with an old id never meets the old one's work. */
export function retire(classroom: Classroom): string {
  const folder = join(labHome(), `class-${classroom.app.clock().getTime()}`);
  mkdirSync(join(folder, "pods"), { recursive: true });
  for (const { pod } of classroom.learners(classroom.records().map(({ id }) => id))) {
    if (pod.intact?.purged) renameSync(pod.folder, join(folder, "pods", pod.key));
  }
  if (existsSync(copiesFolder())) cpSync(copiesFolder(), join(folder, "exercises"), { recursive: true });
  classroom.retire(join(folder, "class.db"));
  return folder;
}

/** A class may begin with nobody, for a join link to fill. */
async function rosterIn(
  file: string | undefined,
  choices: ClassChoices,
  records: Member[],
  isOpen: boolean,
): Promise<Roster> {
  const joined = records.filter(({ joinedAt }) => joinedAt);
  const enrolled = records.filter(({ joinedAt }) => !joinedAt).map(({ id }) => id);
  if (file !== undefined) return readRoster(file, { ...choices.reading, enrolled, joined });
  if (isOpen || (choices.course ?? choices.exercise) !== undefined) return { learners: [], notes: [], columns: [] };
  throw new InputError(
    "A class needs a roster, or else --course or --exercise.",
    "Run `lab class up ROSTER.csv`. Without a roster, people enrol by `lab class join-link`.",
  );
}

/** Reads the roster and checks it against the class. It changes nothing, and needs no engine. */
export async function planEnrolment(
  app: App,
  file: string | undefined,
  choices: ClassChoices,
  progress: Progress,
): Promise<Enrolment> {
  const classroom = new Classroom(app);
  const before: Partial<Settings> = app.classDatabase.exists ? classroom.settings : {};
  const isOpen = before.engine !== undefined && !before.purged;
  const records = isOpen ? classroom.records() : [];
  const roster = await rosterIn(file, choices, records, isOpen);
  const learners = keepingTas(records, roster);
  const syllabus = planSyllabus(classroom, before, choices);
  const engine = choices.engine(before.engine);
  if (isOpen && placeOf(before.engine ?? engine) !== placeOf(engine)) {
    throw new InputError(
      `This class works on ${placeOf(before.engine ?? engine)}.`,
      "End it with `lab class down --purge`, or give the new class another LAB_HOME.",
    );
  }
  requireFreeNames(classroom, learners, syllabus.course);
  for (const note of roster.notes) progress.step(note);
  const changes = changesBetween(records, learners);
  warnOfSecondIds(records, changes, progress);
  noteRoles(records, changes, progress);
  const absentAs = (role: RosterEntry["role"]): string[] =>
    records
      .filter((each) => file !== undefined && each.role === role && changes.absent.includes(each.id))
      .map(({ id }) => id);
  const [learnersKept, tasKept] = [absentAs("learner"), absentAs("ta")];
  if (tasKept.length > 0)
    progress.step(`Still a TA, though not in this roster: ${listed(tasKept)}. \`lab class remove\` ends that.`);
  if (learnersKept.length > 0)
    progress.step(
      `Kept, though not in this roster: ${counted(learnersKept.length, "learner")}, such as ${learnersKept[0]}.`,
    );
  const diskMegabytes = choices.diskMegabytes ?? before.diskMegabytes ?? DEFAULTS.diskMegabytes;
  return { classroom, ...syllabus, engine, diskMegabytes, changes };
}

/** Records the class and its learners, once the engine is known to be in order. It starts no pod. */
export async function enrol(enrolment: Enrolment, act: Act, progress: Progress): Promise<void> {
  const { app, log } = enrolment.classroom;
  try {
    for (const each of exercisesIn(enrolment)) await (await connect(enrolment.engine)).provideImage(each, progress);
    await recordEnrolment(enrolment, act, progress);
  } catch (error) {
    // A class that never came to be has no log.
    if (!app.classDatabase.exists) throw error;
    await log.record(act, { action: "up" }, () => Promise.reject(error));
  }
}

/** The part of `enrol` that needs no engine. */
export async function recordEnrolment(enrolment: Enrolment, act: Act, progress: Progress): Promise<void> {
  const { classroom, exercise, course, sources, engine, diskMegabytes, changes } = enrolment;
  const before = classroom.settings;
  if (before.purged) progress.step(`The last class's records and snapshots are kept in ${retire(classroom)}.`);
  for (const { issuer, clientId } of before.purged ? classroom.platforms.all() : [])
    progress.step(`${issuer} lets nobody into the new class until \`lab class lti bind ${shellWord(clientId)}\`.`);
  await adoptSources(sources, progress);
  classroom.enrol({ ...DEFAULTS, ...before, exercise, course, engine, diskMegabytes, purging: false, purged: false }, [
    ...changes.added,
    ...changes.returning,
    ...changes.changed,
  ]);
  for (const deed of deedsOf(before.engine && !before.purged ? before : undefined, enrolment))
    classroom.log.append(act, deed);
}
