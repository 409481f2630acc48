// The points do not need the server at a deadline. It reads the work then so that a later change cannot make its time
// uncertain, and grades it so that the points show.

import { setImmediate } from "node:timers/promises";
import { say } from "../../../common/language/message.js";
import { counted, listed } from "../../../common/text.js";
import { uncertainWork } from "../../course/missed-deadlines.js";
import { gradeRecorded, inOne, recordPresent, type Stale } from "../../grading/up-to-date.js";
import { podIdPrefix } from "../../home.js";
import { type Assignment, assignmentNamed, assignmentsOf } from "../../model/assignment.js";
import { type Attempt, attemptsOf } from "../../model/attempt.js";
import { forEachAttempt } from "../../model/batch.js";
import type { Course } from "../../model/course.js";
import { CLASS } from "../../runtime/events.js";
import { periodAt } from "../../scoring/periods.js";
import { hasMissedDeadline } from "../../workspace/record.js";
import { ungradedSnapshots } from "../../workspace/snapshots.js";
import { log } from "../log.js";
import type { Job } from "./runner.js";

/** Throws if it failed for anyone, so that the runner tries again. */
async function forAll(
  attempts: Attempt[],
  signal: AbortSignal,
  work: (attempt: Attempt) => Promise<Stale[]>,
): Promise<void> {
  const outcomes = await forEachAttempt({ attempts, signal }, async (attempt) => {
    const stale = inOne(await work(attempt));
    if (stale?.error) throw stale.error;
    if (stale) log(`${attempt.name}: ${stale.reason}`);
  });
  const failed = outcomes.filter(({ error }) => error);
  if (failed[0]) throw new Error(`${listed(failed.map(({ name }) => name))}: ${failed[0].error?.message}`);
}

async function readWork(assignment: Assignment, signal: AbortSignal): Promise<void> {
  const { course, name } = assignment;
  const attempts = attemptsOf(course, course.ids(), [assignment]).filter(hasMissedDeadline);
  if (attempts.length === 0) return;
  // Only the work in a running pod can still change while the rest is being read.
  const running = await (await course.engine()).list(podIdPrefix());
  const isRunning = ({ pod }: Attempt): number => Number(running.get(pod.id) ?? false);
  attempts.sort((left, right) => isRunning(right) - isRunning(left));
  await forAll(attempts, signal, (attempt) => recordPresent(attempt, "deadline")).finally(() => {
    const saved = attempts.filter((attempt) => !hasMissedDeadline(attempt)).length;
    if (saved > 0) log(`${name}: a deadline has passed, and the work of ${counted(saved, "learner")} is saved.`);
  });
}

async function gradeWork(assignment: Assignment, signal: AbortSignal): Promise<void> {
  const { course, name, ledger } = assignment;
  const [recordsOf, now] = [ledger.read(), course.now()];
  const attempts = attemptsOf(course, course.ids(), [assignment]).filter((attempt) => {
    const records = recordsOf(attempt.id);
    const passed = assignment.periods(records.adjustments).findLast(({ end = now }) => end < now)?.end;
    if (!passed) return false;
    return ungradedSnapshots(attempt, records).some(
      (work) => work.since <= passed || work.snapshot.reason === "deadline",
    );
  });
  if (attempts.length === 0) return;
  await forAll(attempts, signal, (attempt) => gradeRecorded(attempt, "deadline", { grade: true, signal }));
  const ids = attempts.map(({ id }) => id);
  for (const { name, text } of uncertainWork(assignment, ids)) log(`${name}: ${say(text)}`);
  log(`${name}: the deadline's grades are in for ${counted(ids.length, "learner")}.`);
}

/** The next deadline of the class, or of anyone with an extension. */
function nextDeadline(assignment: Assignment, now: string): string {
  const adjustments = [[], ...assignment.course.ids().map(assignment.ledger.adjustments())];
  return adjustments.map((own) => periodAt(assignment.periods(own), now)?.end ?? "never").sort()[0] as string;
}

export function deadlinesJob(course: Course): Job {
  /** By exercise: until then there is nothing to do, unless the class changes. */
  const quietUntil = new Map<string, string>();
  course.app.events.subscribe((topic) => topic === CLASS && quietUntil.clear());
  return {
    name: "Deadlines",
    pauseMs: 500,
    async run(runner) {
      for (const assignment of assignmentsOf(course)) {
        const [{ name, terms }, now] = [assignment, course.now()];
        if (!terms.due || now <= terms.due || now <= (quietUntil.get(name) ?? "")) continue;
        const next = nextDeadline(assignment, now);
        quietUntil.set(name, next);
        const grade = (): void =>
          runner.start(`Grading ${name}`, () => gradeWork(assignmentNamed(course, name), runner.signal));
        // Each deadline by itself, so that a workspace which is slow to read holds up no other.
        runner.start(`Saving ${name}${next === "never" ? "" : ` before ${next}`}`, () =>
          readWork(assignmentNamed(course, name), runner.signal).finally(grade),
        );
        // A large course takes a while, in which terminals must not stall.
        await setImmediate();
      }
    },
  };
}
