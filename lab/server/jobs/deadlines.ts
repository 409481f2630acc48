// The points do not need the server at a deadline. It reads the work then so that a later change leaves no doubt,
// and grades it so that the points show.

import { setImmediate } from "node:timers/promises";
import { counted, listed } from "../../../common/text.js";
import type { Stale } from "../../grading/up-to-date.js";
import { gradeRecorded, inOne, recordPresent } from "../../grading/up-to-date.js";
import { podIdPrefix } from "../../home.js";
import type { Assignment } from "../../model/assignment.js";
import { assignmentNamed, assignmentsOf } from "../../model/assignment.js";
import type { Attempt } from "../../model/attempt.js";
import { attemptsOf } from "../../model/attempt.js";
import type { AttemptOutcome } from "../../model/batch.js";
import { forEachAttempt } from "../../model/batch.js";
import type { Course } from "../../model/course.js";
import { CLASS } from "../../runtime/events.js";
import { periodAt } from "../../scoring/periods.js";
import { hasMissedDeadline } from "../../workspace/record.js";
import { ungradedSnapshots } from "../../workspace/snapshots.js";
import { log } from "../log.js";
import type { Job } from "./runner.js";

/** A failure makes the runner try again. */
function requireNoFailure(outcomes: AttemptOutcome<Stale[]>[]): void {
  const failed = outcomes.flatMap(({ name, result, error = inOne(result ?? [])?.error }) =>
    error ? [{ name, error }] : [],
  );
  if (failed[0]) throw new Error(`${listed(failed.map(({ name }) => name))}: ${failed[0].error.message}`);
}

async function readWork(assignment: Assignment, signal: AbortSignal): Promise<void> {
  const { course, name } = assignment;
  const due = attemptsOf(course, course.ids(), [assignment]).filter(hasMissedDeadline);
  if (due.length === 0) return;
  // Only the work in a running pod can still change while the rest is being read.
  const running = await (await course.engine()).list(podIdPrefix());
  const isRunning = ({ pod }: Attempt): number => Number(running.get(pod.id) ?? false);
  const attempts = due.sort((left, right) => isRunning(right) - isRunning(left));
  const outcomes = await forEachAttempt({ attempts, signal }, (attempt) => recordPresent(attempt, "deadline"));
  const saved = attempts.filter((attempt) => !hasMissedDeadline(attempt));
  if (saved.length > 0)
    log(`${name}: a deadline has passed, and the work of ${counted(saved.length, "learner")} is saved.`);
  requireNoFailure(outcomes);
}

async function gradeWork(assignment: Assignment, signal: AbortSignal): Promise<void> {
  const { course, name, ledger } = assignment;
  const [recordsOf, now] = [ledger.read(), course.now()];
  const attempts = attemptsOf(course, course.ids(), [assignment]).filter((attempt) => {
    const records = recordsOf(attempt.id);
    const passed = assignment.periods(records.adjustments).findLast(({ end = now }) => end < now)?.end;
    return passed && ungradedSnapshots(attempt, records).some(({ since }) => since <= passed);
  });
  if (attempts.length === 0) return;
  requireNoFailure(
    await forEachAttempt({ attempts, signal }, (attempt) =>
      gradeRecorded(attempt, "deadline", { grade: true, signal }),
    ),
  );
  log(`${name}: the deadline's grades are in for ${counted(attempts.length, "learner")}.`);
}

export function deadlinesJob(course: Course): Job {
  /** By exercise: until then there is nothing to do, unless the class changes. */
  const quietUntil = new Map<string, string>();
  course.app.events.subscribe((topic) => topic === CLASS && quietUntil.clear());
  return {
    name: "Deadlines",
    pauseMs: 500,
    async run(runner) {
      for (const assignment of assignmentsOf(course).filter(({ terms }) => terms.due)) {
        const [{ name, ledger }, now] = [assignment, course.now()];
        if (now <= (quietUntil.get(name) ?? "")) continue;
        const adjustmentsOf = ledger.adjustments();
        const own = [[], ...course.ids().map(adjustmentsOf)].map(
          (each) => periodAt(assignment.periods(each), now)?.end ?? "never",
        );
        quietUntil.set(name, own.sort()[0] as string);
        if (now <= (assignment.terms.due ?? "")) continue;
        const grade = (): void =>
          runner.start(`Grading ${name}`, () => gradeWork(assignmentNamed(course, name), runner.signal));
        // Each deadline by itself, so that a workspace which is slow to read holds up no other.
        runner.start(`Saving ${name} before ${quietUntil.get(name)}`, () =>
          readWork(assignmentNamed(course, name), runner.signal).finally(grade),
        );
        // A large course takes a while, in which terminals must not stall.
        await setImmediate();
      }
    },
  };
}
