// To version 5: one learner's pod files become rows, and their results become readings.

import type { StepReport } from "../../../grader/report/report.js";
import type { Version } from "../../exercises/version.js";
import type { Reading, StepVerdict, Submission } from "../../scoring/records.js";
import { UNKNOWN_WORK } from "../../scoring/records.js";
import type { PodRecord } from "../pods.js";
import type { Snapshot } from "../snapshots.js";
import type { OldPod, OldSnapshot, OldState } from "./old-state.js";
import { marksIn } from "./old-state.js";

interface Owner {
  learner: string;
  /** As the tables have it. */
  exercise: string;
  /** As snapshots have it. */
  name?: string;
  /** A version's digest, by the edition of its scaffold. */
  editions: string[];
  serving?: Version;
}

type OldSubmission = Omit<Submission, "verdicts" | "digest"> & {
  digest: string | null;
  verdicts: string;
  details: string;
};

/** Steps had one point unless they said otherwise. */
function moveSubmissions(old: OldState, { learner, exercise }: Owner): Submission[] {
  const sql = "SELECT * FROM submissions WHERE exercise = ? AND learner = ? ORDER BY id";
  return old.all<OldSubmission>(sql, exercise, learner).map((row) => {
    const stored: StepReport[] = JSON.parse(row.details).steps;
    const verdicts = (JSON.parse(row.verdicts) as StepVerdict[]).map((verdict) => {
      const possible = stored.find(({ id }) => id === verdict.id)?.possible ?? 1;
      return {
        ...verdict,
        points: verdict.given ? 0 : (verdict.points ?? Number(verdict.status === "pass")),
        possible,
      };
    });
    const steps = stored.map((step) => ({ ...step, ...verdicts.find(({ id }) => id === step.id) }));
    const digest = row.digest ?? UNKNOWN_WORK;
    const update = "UPDATE submissions SET digest = ?, verdicts = ?, details = ? WHERE id = ?";
    old.run(update, digest, JSON.stringify(verdicts), JSON.stringify({ steps }), row.id);
    return { ...row, digest, verdicts };
  });
}

function moveSnapshots(old: OldState, key: string, editionOf: (digest: string) => string | undefined): Snapshot[] {
  const ids = old.names(`pods/${key}/snapshots`).flatMap((name) => /^(?:damaged-)?(\d+)\.json/.exec(name)?.[1] ?? []);
  return [...new Set(ids)].flatMap((id) => {
    const stored = old.take<OldSnapshot>(`pods/${key}/snapshots/${id}.json`);
    const { givenThrough: _count, sameAs: _sameAs, ...facts } = stored ?? ({} as OldSnapshot);
    // The first release wrote a mode of 000 as the default one.
    const snapshot = stored && {
      ...facts,
      given: marksIn(stored),
      edition: editionOf(stored.digest),
      inexact: stored.given ? undefined : (true as const),
    };
    // The id of a damaged one is never used again.
    old.insert("snapshots", { key, id: Number(id), dropped: Number(!stored), value: JSON.stringify(snapshot ?? {}) });
    return snapshot ?? [];
  });
}

function moveNotes(old: OldState, key: string, record: OldPod | undefined): void {
  const take = <Value>(name: string) => old.take<Value>(`pods/${key}/${name}.json`);
  const hints = take<{ generation?: number; counts: object }>("hints");
  const notes = {
    hints: hints?.generation === record?.generation ? hints?.counts : undefined,
    notice: take("notice"),
    seen: take("seen"),
    language: take<{ code: string }>("language")?.code,
    machineResets: take<{ resets: object }>("machine-resets")?.resets,
  };
  for (const [name, value] of Object.entries(notes))
    if (value) old.insert("podNotes", { key, name, value: JSON.stringify(value) });
}

function moveRecord(
  old: OldState,
  key: string,
  stored: OldPod,
  owner: Owner,
  edition: string | undefined,
  snapshots: Snapshot[],
): void {
  const {
    generation,
    origin,
    pending,
    givenBefore = [],
    carried,
    given: _given,
    givenThrough: _count,
    ...record
  } = stored;
  const [given, at, actor] = [
    marksIn(stored),
    origin?.at ?? snapshots[0]?.takenAt ?? new Date().toISOString(),
    { name: "instructor" },
  ];
  const by = origin?.by ?? (generation === 1 ? "start" : "restore");
  const value: PodRecord = {
    ...record,
    exercise: owner.exercise,
    edition,
    origin: origin || pending ? { by, at, replaced: origin?.replaced, solved: given } : undefined,
    pending: pending
      ? {
          archive: pending,
          digest: origin?.digest ?? pending,
          snapshot: snapshots.find(({ digest }) => digest === pending)?.id,
          given,
          actor,
        }
      : undefined,
    carried: carried && true,
  };
  old.insert("pods", { key, value: JSON.stringify(value) });
  const steps = [...new Set([...givenBefore, ...given])];
  if (steps.length > 0)
    old.insert("adjustments", {
      learner: owner.learner,
      exercise: owner.exercise,
      kind: "given",
      value: JSON.stringify({ steps }),
      actor: actor.name,
      at,
    });
}

/** Adds a reading at each deadline at which the server found the work unchanged, so that its time is not in doubt. */
function withDeadlinesMet(
  old: OldState,
  { learner, exercise }: Owner,
  readings: Reading[],
  version: string,
): Reading[] {
  const met = old.all<{ through: string }>(
    "SELECT through FROM deadlines WHERE exercise = ? AND learner = ? AND doubt IS NULL",
    exercise,
    learner,
  );
  const confirmed = met.map(({ through: at }) => {
    const last = readings.findLast((reading) => reading.at <= at) ?? { digest: "", given: [], version };
    return { ...last, at, by: undefined };
  });
  return [...readings, ...confirmed].sort((left, right) => left.at.localeCompare(right.at));
}

/** `key` is undefined where the pod's files are not this owner's. */
export function movePod(old: OldState, key: string | undefined, owner: Owner): void {
  const { learner, exercise, editions, serving } = owner;
  const submissions = moveSubmissions(old, owner);
  const record = key === undefined ? undefined : old.take<OldPod>(`pods/${key}/pod.json`);
  const delivered =
    key === undefined ? undefined : old.take<{ generation?: number; edition: number }>(`pods/${key}/deliveries.json`);
  const edition = editions[delivered && delivered.generation === record?.generation ? delivered.edition : 0];
  const editionOf = (digest: string) =>
    (serving && submissions.find((each) => each.digest === digest)?.version) ?? editions[0];
  const snapshots =
    key === undefined ? [] : moveSnapshots(old, key, editionOf).filter((each) => each.exercise === owner.name);
  if (key !== undefined) moveNotes(old, key, record);
  if (key !== undefined && record) moveRecord(old, key, record, owner, edition, snapshots);

  const version = serving?.digest ?? "";
  const snapshotOf = (digest: string) => snapshots.findLast((each) => each.digest === digest);
  const readings = submissions.map(({ takenAt, digest, snapshot, verdicts, version: judge }): Reading => {
    const marked = verdicts.flatMap(({ id, given }) => (given ? id : []));
    const given = snapshots.find(({ id }) => id === snapshot)?.given ?? marked;
    // The files of an earlier version are gone, so it can judge only what it has judged whole.
    const isWhole = serving?.steps.every(({ id }) => verdicts.some((verdict) => verdict.id === id));
    return { at: takenAt, digest, snapshot: snapshot ?? undefined, given, version: (isWhole && judge) || version };
  });
  for (const { id, takenAt: at, digest, given } of snapshots) {
    const judge = readings.findLast((reading) => reading.digest === digest)?.version;
    readings.push({ at, digest, snapshot: id, given, version: judge ?? version });
  }
  const written = (at: string, digest: string, by?: Reading["by"]): void =>
    void readings.push({ at, digest, snapshot: snapshotOf(digest)?.id, given: marksIn(record ?? {}), version, by });
  if (record?.origin && !record.pending) written(record.origin.at, record.origin.digest, record.origin.by);
  if (record?.carried) written(record.carried.takenAt, record.carried.digest);
  readings.sort((left, right) => left.at.localeCompare(right.at));
  // Only the last reset or restore was on record, and the snapshot before each of the others shows it.
  const all = withDeadlinesMet(old, owner, readings, version).flatMap((reading, index, sorted) => {
    const { reason, takenAt } = snapshots.find(({ id }) => id === reading.snapshot) ?? {};
    const next = sorted[index + 1];
    const wasReplaced =
      (reason === "reset" || reason === "restore") &&
      takenAt === reading.at &&
      next &&
      !next.by &&
      next.digest !== reading.digest;
    return wasReplaced
      ? [reading, { ...reading, at: next.at, digest: "", snapshot: undefined, by: reason }]
      : [reading];
  });
  for (const reading of all) old.insert("readings", { exercise, learner, value: JSON.stringify(reading) });
}
