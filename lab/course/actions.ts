// The use cases, for many learners at once.

import { say } from "../../common/language/message.js";
import { type Progress, SILENT } from "../../common/progress.js";
import type { Report } from "../../grader/report/report.js";
import { gradeAttempt } from "../grading/grade.js";
import { type Assignment, assignmentsOf } from "../model/assignment.js";
import { type Attempt, everyAttempt } from "../model/attempt.js";
import { type AttemptOutcome, begun, forEachAttempt } from "../model/batch.js";
import type { Course } from "../model/course.js";
import { Forbidden } from "../people/access.js";
import { describeReplacing, logBatch, type StaffBatch } from "../people/audit.js";
import type { SaveOptions } from "../pods/read.js";
import type { Actor } from "../store/audit-log.js";
import { readPresent } from "../workspace/files.js";
import { startIfWelcome } from "../workspace/login.js";
import { renew } from "../workspace/renew.js";
import { type FreshStart, prepareReset, reset } from "../workspace/reset.js";
import { chooseSnapshot, type Restored, restore } from "../workspace/restore.js";
import type { Saved } from "../workspace/save.js";
import { listSnapshots, type ScoredSnapshot } from "../workspace/snapshots.js";
import { stop } from "../workspace/up.js";
import { type Purged, purge } from "./purge.js";

/** The members, and anyone whose pod is there although they were removed or have become a TA. */
export function withPods(course: Course, assignments = assignmentsOf(course)): Attempt[] {
  const members = new Set(course.ids());
  return begun(everyAttempt(course, assignments)).filter((attempt) => members.has(attempt.id) || attempt.hasPod());
}

export function startAll(batch: StaffBatch, progress = SILENT): Promise<AttemptOutcome[]> {
  const start = (attempt: Attempt): Promise<void> =>
    startIfWelcome(attempt, { ...SILENT, step: (text) => progress.step(`${attempt.name}: ${say(text)}`) });
  if (batch.attempts.length === 0) return Promise.resolve([]);
  return logBatch(batch, { action: "up", detail: "start the pods" }, () => forEachAttempt(batch, start));
}

export function stopAll(batch: StaffBatch): Promise<AttemptOutcome[]> {
  return logBatch(batch, { action: "down" }, () =>
    forEachAttempt(batch, async (attempt) => attempt.findPodRecord() && stop(attempt)),
  );
}

export function gradeAll(batch: StaffBatch, { cache = true }, progress: Progress): Promise<AttemptOutcome<Report>[]> {
  const { course, signal } = batch;
  return logBatch(batch, { action: "grade" }, async () => {
    const engine = await course.engine();
    const attempts = begun(batch.attempts);
    for (const assignment of new Set(attempts.map((each) => each.assignment)))
      await engine.provideImage(assignment.exercise(), progress);
    const concurrency = await course.app.scheduler.concurrency(engine);
    const request = { cause: "class", cache, signal, progress: SILENT, background: true } as const;
    return forEachAttempt({ ...batch, attempts }, (attempt) => gradeAttempt(attempt, request), concurrency);
  });
}

/** Where the last work counts, replacing a workspace changes points, which a TA may not. */
const mayReplaceWork = ({ role }: Actor, { terms }: Assignment): boolean =>
  role === "instructor" || terms.counts === "best";

export function resetAll(
  batch: StaffBatch,
  assignment: Assignment,
  toStep: number,
  options: SaveOptions,
  progress: Progress,
): Promise<AttemptOutcome<Saved>[]> {
  const { course, actor } = batch;
  const exercise = assignment.exercise();
  course.requireOpen();
  if (actor.role !== "instructor" && toStep !== 1)
    throw new Forbidden("A catch-up gives steps away, which then earn no points.", "Ask the instructor.");
  if (!mayReplaceWork(actor, assignment))
    return logBatch(batch, { action: "reset", detail: "keeping the workspace" }, () =>
      forEachAttempt({ ...batch, attempts: begun(batch.attempts) }, (attempt) => renew(attempt)),
    );
  const detail = describeReplacing(toStep > 1 && `to step ${toStep}`, options);
  return logBatch(batch, { action: "reset", detail }, async () => {
    const engine = await course.engine();
    const common = await prepareReset(engine, exercise, toStep, progress);
    const freshFor = async (attempt: Attempt): Promise<FreshStart> =>
      exercise.draw
        ? course.app.scheduler.grade(attempt.pod.id, engine, { progress: SILENT, background: true }, () =>
            prepareReset(engine, attempt.exercise(), toStep, SILENT),
          )
        : common;
    // A pod that is yet to be made will be new anyway.
    const attempts = toStep === 1 ? begun(batch.attempts) : batch.attempts;
    return forEachAttempt({ ...batch, attempts }, async (attempt) => reset(attempt, await freshFor(attempt), options));
  });
}

/** What a plain restore would bring back for each. Nothing is changed. */
export function foreseeRestores(attempts: Attempt[]): Promise<AttemptOutcome<ScoredSnapshot | undefined>[]> {
  return forEachAttempt({ attempts }, async (attempt) => {
    // A pod that cannot be read can still be restored.
    const present = await readPresent(attempt).catch(() => undefined);
    const { restored } = await chooseSnapshot(attempt, undefined, present?.workspace);
    return listSnapshots(attempt).find(({ id }) => id === restored.id);
  });
}

export function restoreAll(
  batch: StaffBatch,
  snapshot: string | undefined,
  options: SaveOptions,
  /** By learner, in place of `snapshot`. */
  chosen = new Map<string, string>(),
): Promise<AttemptOutcome<Restored>[]> {
  batch.course.requireOpen();
  const barred = batch.attempts.find(({ assignment }) => !mayReplaceWork(batch.actor, assignment));
  if (barred)
    throw new Forbidden(
      `In ${barred.assignment.name} the last work counts, so a restore changes points.`,
      "Ask the instructor.",
    );
  const detail = describeReplacing(snapshot && `snapshot ${snapshot}`, options);
  return logBatch(batch, { action: "restore", detail }, () =>
    forEachAttempt(batch, (attempt) => restore(attempt, chosen.get(attempt.id) ?? snapshot, options)),
  );
}

/** They are locked out first, so that no login makes the pod again. Where a pod stays, a second call removes it. */
export function removeLearners(
  batch: StaffBatch,
  options: SaveOptions & { grade: boolean; byLms?: boolean },
): Promise<AttemptOutcome<Purged>[]> {
  const { course, attempts, signal } = batch;
  return logBatch(batch, { action: "remove" }, () => {
    course.remove([...new Set(attempts.map(({ id }) => id))], options.byLms);
    // A TA has a pod only from their time as a learner.
    const owned = begun(attempts).filter((attempt) => attempt.hasPod() || course.find(attempt.id)?.role === "learner");
    return forEachAttempt({ ...batch, attempts: owned }, async (attempt) => {
      const purged = await purge(attempt, { ...options, signal });
      attempt.assignment.flags.clear(attempt.id);
      return purged;
    });
  });
}

/** Ends the class, unless a pod could not be removed. */
export async function purgeClass(
  batch: Omit<StaffBatch, "attempts">,
  options: SaveOptions & { grade: boolean },
): Promise<AttemptOutcome<Purged>[]> {
  const { course, signal } = batch;
  course.set({ purging: true });
  const all = { ...batch, attempts: withPods(course) };
  const outcomes = await logBatch(all, { action: "down", detail: "purge" }, () =>
    forEachAttempt(all, (attempt) => purge(attempt, { ...options, signal })),
  );
  if (outcomes.every(({ error }) => !error)) course.set({ purged: true });
  return outcomes;
}
