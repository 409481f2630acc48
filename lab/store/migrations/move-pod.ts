// To version 5: one learner's pod files become rows.

import type { StepReport } from "../../../grader/report/report.js";
import { type StepVerdict, type Submission, UNKNOWN_WORK } from "../../scoring/records.js";
import type { Database } from "../database.js";
import type { PodRecord } from "../pods.js";
import type { Snapshot } from "../snapshots.js";
import type { MovedExercise } from "./move-exercise.js";
import { type OldDeadline, readingsFrom } from "./old-readings.js";
import { marksIn, namesIn, type OldDeliveries, type OldPod, type OldSnapshot, takeFile } from "./old-state.js";

interface OldAttempt extends Pick<MovedExercise, "versions"> {
  learner: string;
  /** As the tables have it. */
  exercise: string;
  /** As snapshots have it. */
  name?: string;
  due?: string;
  /** The pod's. Absent where its files are not this attempt's. */
  key?: string;
}

type OldSubmission = Omit<Submission, "verdicts" | "digest"> & {
  digest: string | null;
  verdicts: string;
  details: string;
};

/** Nobody knows any more who ran a catch-up. */
const STAFF = { name: "instructor" };

/** Steps had one point unless they said otherwise. */
function moveSubmissions(database: Database, { learner, exercise }: OldAttempt): Submission[] {
  const sql = "SELECT * FROM submissions WHERE exercise = ? AND learner = ? ORDER BY id";
  return database.all<OldSubmission>(sql, [exercise, learner]).map((row) => {
    const stored: StepReport[] = JSON.parse(row.details).steps;
    const verdicts = (JSON.parse(row.verdicts) as StepVerdict[]).map((verdict) => ({
      ...verdict,
      points: verdict.given ? 0 : (verdict.points ?? Number(verdict.status === "pass")),
      possible: stored.find(({ id }) => id === verdict.id)?.possible ?? 1,
    }));
    const steps = stored.map((step) => ({ ...step, ...verdicts.find(({ id }) => id === step.id) }));
    const digest = row.digest ?? UNKNOWN_WORK;
    const update = "UPDATE submissions SET digest = ?, verdicts = ?, details = ? WHERE id = ?";
    database.run(update, [digest, JSON.stringify(verdicts), JSON.stringify({ steps }), row.id]);
    return { ...row, digest, verdicts };
  });
}

/** Oldest first. */
function moveSnapshots(database: Database, key: string, editionOf: (digest: string) => string | undefined): Snapshot[] {
  const folder = `pods/${key}/snapshots`;
  const ids = namesIn(database, folder).flatMap((name) => /^(?:damaged-)?(\d+)\.json/.exec(name)?.[1] ?? []);
  const converted = ({ givenThrough, sameAs: _sameAs, ...stored }: OldSnapshot): Snapshot => ({
    ...stored,
    given: marksIn({ ...stored, givenThrough }),
    edition: editionOf(stored.digest),
    // The first release wrote a mode of 000 as the default one.
    inexact: stored.given ? undefined : true,
  });
  return [...new Set(ids.map(Number))]
    .sort((left, right) => left - right)
    .flatMap((id) => {
      const stored = takeFile<OldSnapshot>(database, `${folder}/${id}.json`, "digest");
      const snapshot = stored && converted(stored);
      // The id of a damaged one is never used again.
      database.insert("snapshots", { key, id, dropped: Number(!stored), value: JSON.stringify(snapshot ?? {}) });
      return snapshot ?? [];
    });
}

function moveNotes(database: Database, key: string, generation: number | undefined): void {
  const take = (name: string, field: string): Record<string, unknown> | undefined =>
    takeFile<Record<string, unknown>>(database, `pods/${key}/${name}.json`, field);
  const hints = take("hints", "counts");
  const notes = {
    hints: hints?.generation === generation ? hints?.counts : undefined,
    notice: take("notice", "text"),
    seen: take("seen", "digest"),
    language: take("language", "code")?.code,
    machineResets: take("machine-resets", "resets")?.resets,
  };
  for (const [name, value] of Object.entries(notes))
    if (value) database.insert("podNotes", { key, name, value: JSON.stringify(value) });
}

function recordFrom(stored: OldPod, snapshots: Snapshot[]): PodRecord {
  const { name, exercise, engine, port, draw, purged, pendingMachines, origin, pending, carried } = stored;
  const given = marksIn(stored);
  const record: PodRecord = { name, exercise, engine, port, draw, purged, pendingMachines, carried: carried && true };
  if (origin) record.origin = { by: origin.by, at: origin.at, replaced: origin.replaced, solved: given };
  if (pending) {
    const snapshot = snapshots.findLast(({ digest }) => digest === pending)?.id;
    record.pending = { archive: pending, digest: origin?.digest ?? pending, snapshot, given, actor: STAFF };
  }
  return record;
}

/** Without the pod's record, a step counts as given if its newest snapshot or its last grade says so. */
function givenSteps(record: OldPod | undefined, snapshot?: Snapshot, submission?: Submission): string[] {
  const marked = submission?.verdicts.flatMap(({ id, given }) => (given ? id : []));
  const lists = record ? [record.givenBefore, marksIn(record)] : [snapshot?.given, marked];
  return [...new Set(lists.flatMap((list) => list ?? []))];
}

export function movePod(database: Database, attempt: OldAttempt): void {
  const { learner, exercise, name, versions, key } = attempt;
  const submissions = moveSubmissions(database, attempt);
  const record = key ? takeFile<OldPod>(database, `pods/${key}/pod.json`, "exercise") : undefined;
  const delivered = key ? takeFile<OldDeliveries>(database, `pods/${key}/deliveries.json`, "groups") : undefined;
  const versionWith = (edition: number): string | undefined =>
    versions.findLast((version) => version.edition === edition)?.digest;
  const editionOf = (digest: string): string | undefined => {
    const judge = submissions.find((each) => each.digest === digest)?.version;
    return versionWith(versions.find((version) => version.digest === judge)?.edition ?? 0);
  };
  const snapshots = key ? moveSnapshots(database, key, editionOf).filter((each) => each.exercise === name) : [];
  if (key) moveNotes(database, key, record?.generation);
  if (key && record) {
    // A workspace that was written since the last delivery may be of any edition.
    const edition = versionWith(delivered && delivered.generation === record.generation ? delivered.edition : 0);
    database.insert("pods", { key, value: JSON.stringify({ ...recordFrom(record, snapshots), exercise, edition }) });
  }

  const sql = "SELECT through, doubt ->> 'deadline' AS missed FROM deadlines WHERE exercise = ? AND learner = ?";
  const deadlines = database.all<OldDeadline>(sql, [exercise, learner]);
  const readings = readingsFrom({ ...attempt, submissions, snapshots, record, deadlines, groups: delivered?.groups });
  for (const reading of readings) database.insert("readings", { exercise, learner, value: JSON.stringify(reading) });
  const steps = givenSteps(record, snapshots.at(-1), submissions.at(-1));
  const at = record?.origin?.at ?? readings[0]?.at ?? new Date().toISOString();
  const given = { learner, exercise, kind: "given", value: JSON.stringify({ steps }), actor: STAFF.name, at };
  if (steps.length > 0) database.insert("adjustments", given);
}
