// To version 5: every record comes into the database, and a class's exercises go by their names.

import { basename } from "node:path";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { COMPOSE_POD, podKey } from "../../pods/pod.js";
import type { Database } from "../database.js";
import { moveExercise, readableExercise } from "./move-exercise.js";
import { movePod } from "./move-pod.js";
import { type FirstReleaseProgress, importedRow, namesIn, type OldPod, readFile, takeFile } from "./old-state.js";

interface OldEntry {
  name?: string;
  reference: string;
  due?: string;
}

const recordOf = (database: Database, key: string): OldPod | undefined =>
  readFile<OldPod>(database, `pods/${key}/pod.json`, "exercise");

function moveClass(database: Database): void {
  const first = database.value<string | null>("SELECT value FROM settings WHERE name = 'exercise'");
  const course = database.value<{ exercises: OldEntry[] } | null>("SELECT value FROM settings WHERE name = 'course'");
  const entries = course?.exercises ?? (first ? [{ reference: first }] : []);
  if (entries.length === 0) return;
  const exercises = entries.map((entry) => {
    const { reference, due } = entry;
    const { name = entry.name ?? basename(reference), source, versions } = moveExercise(database, reference);
    const plainPods = reference === first || undefined;
    for (const table of ["submissions", "adjustments", "flags", "deadlines"])
      database.run(`UPDATE ${table} SET exercise = ? WHERE exercise = ?`, [name, reference]);
    for (const { id } of database.all<{ id: string }>("SELECT id FROM learners")) {
      const key = podKey(plainPods ? id : `${id}+${name}`);
      // A pod of one's own may have taken the name since the class ended.
      const isOwn = recordOf(database, key)?.port !== undefined;
      movePod(database, { learner: id, exercise: name, name, due, versions, key: isOwn ? undefined : key });
    }
    return { weight: 1, counts: "best", ...entry, name, reference: source, plainPods };
  });
  const syllabus = { ...(course ?? { title: "", timezone: "UTC", single: true }), exercises };
  database.run("DELETE FROM settings WHERE name IN ('exercise', 'course')");
  database.insert("settings", { name: "syllabus", value: JSON.stringify(syllabus) });
}

function moveOwnPods(database: Database): void {
  const graded = database.all<{ learner: string; exercise: string }>(
    "SELECT learner, exercise FROM submissions GROUP BY learner, exercise ORDER BY max(id)",
  );
  const moved = new Set<string>();
  for (const key of namesIn(database, "pods")) {
    const record = recordOf(database, key);
    const last = graded.findLast(({ learner }) => podKey(learner) === key);
    // Only a class's pods have no port. Without a record, the pod's results tell whose it is.
    const isOwn = record ? record.port !== undefined : last || !namesIn(database, ".").includes("class.db");
    if (!isOwn && key !== "default" && key !== COMPOSE_POD) continue;
    const learner = record?.name ?? last?.learner ?? key;
    const exercise = record?.exercise ?? last?.exercise ?? DEFAULT_EXERCISE;
    const progress = takeFile<FirstReleaseProgress>(database, `pods/${key}/progress.json`, "steps");
    if (progress) database.insert("submissions", { learner, exercise, ...importedRow(progress) }, "OR IGNORE");
    movePod(database, { learner, exercise, name: readableExercise(exercise)?.name, versions: [], key });
    moved.add(`${learner} ${exercise}`);
  }
  // The exercises that a pod held before a purge.
  for (const owner of graded)
    if (!moved.has(`${owner.learner} ${owner.exercise}`)) movePod(database, { ...owner, versions: [] });
}

export function moveFilesIn(database: Database): void {
  if (basename(database.file) === "own.db") moveOwnPods(database);
  else moveClass(database);
}
