// To version 5: every record comes into the database, and a class's exercises go by their names.

import { createHash } from "node:crypto";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "../../../common/errors.js";
import type { Exercise } from "../../../grader/exercise/exercise.js";
import { exerciseOf, sourceOf } from "../../../grader/exercise/exercise.js";
import { findExercise } from "../../exercises/find.js";
import { identifySteps } from "../../exercises/step-ids.js";
import type { Version } from "../../exercises/version.js";
import { packFiles, unpackFiles, versionOf } from "../../exercises/version.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { COMPOSE_POD, podKey } from "../../pods/pod.js";
import { movePod } from "./move-pod.js";
import type { FirstReleaseProgress, OldExercise, OldPod, OldState } from "./old-state.js";
import { importedRow } from "./old-state.js";

interface OldSettings {
  exercise?: string | null;
  course?: { exercises: { name: string; reference: string }[] } | null;
}

/** Stores the versions that have served. Gives its name, where it is edited, and the digest of each edition. */
function moveExercise(old: OldState, reference: string, knownName?: string) {
  const kept = old.take<OldExercise>(
    `exercises/${createHash("sha256").update(reference).digest("hex").slice(0, 16)}.json`,
  );
  let exercise: Exercise;
  try {
    exercise = kept
      ? exerciseOf(unpackFiles(gzipSync(JSON.stringify(kept.serving.entries))), reference)
      : findExercise(reference);
  } catch (error) {
    // Its folder is gone, and no copy was kept. The records wait for `lab class up` to name it.
    if (!(error instanceof InputError)) throw error;
    return { name: knownName ?? basename(reference), source: kept?.source ?? reference, editions: [] };
  }
  const { name } = exercise;
  const ids = kept?.versions[kept.serving.digest]?.stepIds;
  const steps = identifySteps(exercise, []).map((step, index) => ({ ...step, id: ids?.[index] ?? step.id }));
  const serving = { ...versionOf(exercise, steps), digest: kept?.serving.digest ?? exercise.digest };
  const editions: string[] = [];
  const store = ({ digest, grading, steps }: Version, edition: number): void => {
    // Only the last version's files were kept. An earlier one had them but for the starter files that came later.
    const later = kept?.handouts.since.flatMap(([path, since]) => (since > edition ? `scaffold/${path}` : [])) ?? [];
    const files = packFiles(new Map([...sourceOf(exercise)].filter(([path]) => !later.includes(path))));
    old.insert("versions", { exercise: name, digest, grading, steps: JSON.stringify(steps), files });
    editions[edition] = digest;
  };
  const used = old.all<{ version: string }>(
    "SELECT DISTINCT version FROM submissions WHERE exercise = ? AND version NOT NULL",
    reference,
  );
  for (const digest of new Set([
    ...used.map(({ version }) => version),
    ...Object.keys(kept?.versions ?? {}).reverse(),
  ])) {
    const { stepIds, grading = serving.grading, edition = 0 } = kept?.versions[digest] ?? {};
    const known = stepIds?.flatMap((id) => kept?.steps.filter((step) => step.id === id) ?? []);
    const earlier = known?.map(({ id, written, title, checks }) => ({
      id,
      written,
      title,
      checks,
      hasId: !/^\d+$/.test(written),
    }));
    if (digest !== serving.digest) store({ digest, grading, steps: earlier ?? steps }, edition);
  }
  store(serving, kept?.handouts.edition ?? 0);
  return { name, source: kept?.source ?? reference, editions, serving };
}

function moveClass(old: OldState): void {
  const rows = old.all<{ name: string; value: string }>("SELECT * FROM settings WHERE name IN ('exercise', 'course')");
  const { exercise: first, course }: OldSettings = Object.fromEntries(
    rows.map(({ name, value }) => [name, JSON.parse(value)]),
  );
  const entries: { name?: string; reference: string }[] = course?.exercises ?? (first ? [{ reference: first }] : []);
  const exercises = entries.map((entry) => {
    const { reference } = entry;
    const { name, source, ...versions } = moveExercise(old, reference, entry.name);
    const plainPods = reference === first || undefined;
    for (const table of ["submissions", "adjustments", "flags", "deadlines"])
      old.run(`UPDATE ${table} SET exercise = ? WHERE exercise = ?`, name, reference);
    for (const { id } of old.all<{ id: string }>("SELECT id FROM learners")) {
      const key = podKey(plainPods ? id : `${id}+${name}`);
      // A pod of one's own may have taken the name since the class ended.
      const isOwn = old.read<OldPod>(`pods/${key}/pod.json`)?.port !== undefined;
      movePod(old, isOwn ? undefined : key, { learner: id, exercise: name, name, ...versions });
    }
    return { weight: 1, counts: "best", ...entry, name, reference: source, plainPods };
  });
  if (exercises.length === 0) return;
  const syllabus = { ...(course ?? { title: "", timezone: "UTC", single: true }), exercises };
  old.run("DELETE FROM settings WHERE name IN ('exercise', 'course')");
  old.insert("settings", { name: "syllabus", value: JSON.stringify(syllabus) });
}

function nameOf(reference: string): string | undefined {
  try {
    return findExercise(reference).name;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function moveOwnPods(old: OldState): void {
  const owners = old.all<{ learner: string; exercise: string }>("SELECT DISTINCT learner, exercise FROM submissions");
  const moved = new Set<string>();
  for (const key of old.names("pods")) {
    const record = old.read<OldPod>(`pods/${key}/pod.json`);
    const learner = record?.name ?? owners.find((each) => podKey(each.learner) === key)?.learner ?? key;
    const isOwn = record
      ? record.port !== undefined || key === COMPOSE_POD
      : learner !== key || !old.names(".").includes("class.db");
    if (!isOwn && key !== "default") continue;
    const exercise =
      record?.exercise ?? owners.findLast((each) => each.learner === learner)?.exercise ?? DEFAULT_EXERCISE;
    const progress = old.take<FirstReleaseProgress>(`pods/${key}/progress.json`);
    if (progress) old.insert("submissions", { learner, exercise, cause: "import", ...importedRow(progress) });
    movePod(old, key, { learner, exercise, name: nameOf(exercise), editions: [] });
    moved.add(`${learner} ${exercise}`);
  }
  // The exercises that a pod held before a purge.
  for (const owner of owners)
    if (!moved.has(`${owner.learner} ${owner.exercise}`)) movePod(old, undefined, { ...owner, editions: [] });
}

export function moveFilesIn(old: OldState, isOwn: boolean): void {
  (isOwn ? moveOwnPods : moveClass)(old);
}
