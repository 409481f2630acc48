// To version 5: the readings that follow from a learner's grades, snapshots and deadlines, and give the same points.

import type { Version } from "../../exercises/version.js";
import type { Reading, Submission } from "../../scoring/records.js";
import type { Snapshot } from "../snapshots.js";
import { marksIn, type OldDeliveries, type OldPod } from "./old-state.js";

/** The server has saved the work for every deadline up to `through`. At `missed`, it was too late to be sure of it. */
export interface OldDeadline {
  through: string;
  missed: string | null;
}

interface OldFacts extends Partial<Pick<OldDeliveries, "groups">> {
  /** The one that serves comes last. */
  versions: Version[];
  submissions: Submission[];
  snapshots: Snapshot[];
  deadlines: OldDeadline[];
  record?: OldPod;
  due?: string;
}

type Sighting = Omit<Reading, "version">;

const readingOf = ({ id, takenAt, digest, given }: Snapshot): Sighting => ({
  at: takenAt,
  digest,
  snapshot: id,
  given,
});

const sameWork = ({ groups }: OldFacts, digest: string): string[] =>
  groups?.find((group) => group.includes(digest)) ?? [digest];

/** The last version that has graded each of its steps in this work. */
function wholeJudge(facts: OldFacts, digest: string): string | undefined {
  const { versions, submissions } = facts;
  const digests = sameWork(facts, digest);
  const own = submissions.filter((each) => digests.includes(each.digest));
  return versions.findLast((version) => {
    const graded = own.flatMap((each) => (each.version === version.digest ? each.verdicts.map(({ id }) => id) : []));
    return version.steps.every(({ id }) => graded.includes(id));
  })?.digest;
}

/** Each time that the work was graded, saved or written. */
function sightings(facts: OldFacts): Reading[] {
  const { versions, submissions, snapshots, record = {} as Partial<OldPod> } = facts;
  const { origin, carried } = record;
  const written = ({ digest }: { digest: string }): Omit<Sighting, "at"> => ({
    digest,
    snapshot: snapshots.findLast((each) => each.digest === digest)?.id,
    given: marksIn(record),
  });
  // A result of the first release names no snapshot, but the one before it still holds the work.
  const importedAt = submissions.find(({ cause }) => cause === "import")?.gradedAt ?? "";
  const graded = snapshots.findLast(({ takenAt }) => takenAt <= importedAt);
  const found: Sighting[] = [
    ...submissions.map(({ takenAt: at, digest, snapshot, verdicts }) => {
      const marked = verdicts.flatMap(({ id, given }) => (given ? id : []));
      const given = snapshots.find(({ id }) => id === snapshot)?.given ?? marked;
      return { at, digest, snapshot: snapshot ?? undefined, given };
    }),
    ...snapshots.map(readingOf),
    ...(graded?.reason === "grade" ? [{ ...readingOf(graded), at: importedAt }] : []),
    ...(origin ? [{ ...written(origin), at: origin.at, by: origin.by }] : []),
    ...(carried ? [{ ...written(carried), at: carried.takenAt }] : []),
  ];
  // The files of an earlier version are gone, so it can stand only for what needs no further grade.
  return found.map((each) => ({ ...each, version: wholeJudge(facts, each.digest) ?? versions.at(-1)?.digest ?? "" }));
}

/** What an edit of the exercise brought to the workspace is no change of the work. */
function withDeliveries(readings: Reading[], facts: OldFacts): Reading[] {
  const last = readings.at(-1);
  // Nothing may have seen the work since the last delivery.
  const present =
    last && !facts.record?.carried
      ? [{ ...last, digest: sameWork(facts, last.digest).at(-1) as string, by: undefined }]
      : [];
  return [...readings, ...present].map((reading, index, all) => {
    const before = all[index - 1] ?? reading;
    const isDelivered =
      !reading.by && before.digest !== reading.digest && sameWork(facts, reading.digest).includes(before.digest);
    return isDelivered ? { ...reading, by: "delivery" } : reading;
  });
}

/** Only the last reset or restore was on record. Work from before the others needs one too, or it is never graded. */
function withReplacements(readings: Reading[], facts: OldFacts): Reading[] {
  return readings.flatMap((reading, index): Reading[] => {
    const { reason, takenAt } = facts.snapshots.find(({ id }) => id === reading.snapshot) ?? {};
    const next = readings[index + 1];
    const wasReplaced = takenAt === reading.at && next && !next.by && next.digest !== reading.digest;
    if (!wasReplaced || !["reset", "restore", "purge"].includes(reason ?? "") || wholeJudge(facts, reading.digest))
      return [reading];
    const by = reason === "reset" ? reason : "restore";
    return [reading, { ...next, digest: "", snapshot: undefined, by }];
  });
}

/** Work counted as unchanged until it was next seen, unless a deadline was marked as missed. So it is read again then. */
function withConfirmations(readings: Reading[], { deadlines, due }: OldFacts): Reading[] {
  return readings.flatMap((reading, index): Reading[] => {
    const [isFirst, next] = [index === 0, readings[index + 1]];
    const isSure = (from: string, until: string): boolean =>
      due !== undefined && until > due && !deadlines.some(({ missed }) => missed && from <= missed && missed < until);
    const met = deadlines.flatMap(({ through, missed }) =>
      !missed && reading.at < through && (!next || through < next.at) ? through : [],
    );
    const at = next && isSure(reading.at, next.at) ? next.at : met.sort().at(-1);
    const start: Reading = { ...reading, digest: "", snapshot: undefined, by: "start" };
    return [
      ...(isFirst && !reading.by && isSure("", reading.at) ? [start] : []),
      reading,
      ...(at && at > reading.at ? [{ ...reading, at, by: undefined }] : []),
    ];
  });
}

/** Oldest first. */
export function readingsFrom(facts: OldFacts): Reading[] {
  const seen = sightings(facts).sort((left, right) => left.at.localeCompare(right.at));
  return withConfirmations(withReplacements(withDeliveries(seen, facts), facts), facts);
}
