// Which scores an LMS is owed. They are worked out from the gradebook, so no change of points can miss the queue.

import { setImmediate } from "node:timers/promises";
import { columnOf, hasGrade, type Mark, markOf, nextDueAmong } from "../course/gradebook.js";
import { type LmsColumn, lmsColumnsOf } from "../course/lms-columns.js";
import { assignmentsOf } from "../model/assignment.js";
import type { Attempt } from "../model/attempt.js";
import type { Course } from "../model/course.js";
import { nextOpening } from "../model/pod-names.js";
import type { Records } from "../scoring/records.js";
import type { Platform } from "../store/platforms.js";
import type { Points } from "../store/score-queue.js";
import { queueOf, usersOf } from "./platforms.js";

export const columnsFor = (course: Course): Map<string, LmsColumn> => lmsColumnsOf(assignmentsOf(course).map(columnOf));

/** An LMS leaves an empty grade out of its total, so a mark has a score just when it counts here. */
function pointsOf(mark: Mark, records: Records, { isAlone }: LmsColumn): Points {
  const { points, possible, countsSoFar, due } = mark;
  // With no other exercise, no total needs a 0 that no deadline has earned.
  const isNeedless = isAlone && !due && !hasGrade(mark, records);
  return { points: countsSoFar && !isNeedless ? points : null, possible };
}

/** The subjects of the class's learners who are in the platform's course, by their ids. */
export function subjectsIn(course: Course, platform: Platform): Map<string, string> {
  const ids = new Set(course.ids());
  const present = usersOf(course, platform)
    .all()
    .filter(({ learner, standing }) => ids.has(learner) && standing !== "left");
  return new Map(present.map(({ learner, subject }) => [learner, subject]));
}

/** How many scores it lacks. Points may have changed while no server ran, so this queues them first. */
export async function countUnsent(course: Course, platform: Platform): Promise<number> {
  if (platform.course) await queueScores(course, platform);
  return queueOf(course, platform).unsent().length;
}

/**
 * Queues each score that differs from the last one queued. It looks at these learners alone, if any are given.
 * Resolves to the next time at which the clock alone changes one of the scores.
 */
export async function queueScores(course: Course, platform: Platform, only?: Attempt[]): Promise<string | undefined> {
  const [queue, subjects, columns] = [queueOf(course, platform), subjectsIn(course, platform), columnsFor(course)];
  const [startedAt, times] = [course.now(), [nextOpening(course)]];
  if (!only) queue.takeBackAllBut([...columns.keys()]);
  for (const assignment of assignmentsOf(course)) {
    const { name: exercise } = assignment;
    const ids = only?.filter((each) => each.assignment.name === exercise).map(({ id }) => id) ?? [...subjects.keys()];
    const column = columns.get(exercise);
    if (ids.length === 0 || !column) continue;
    const { steps } = assignment.exercise();
    const marks: Mark[] = [];
    // In one step, or a command that had read older points could queue them after the server's newer ones.
    course.database.transaction(() => {
      const recordsOf = only ? (id: string): Records => assignment.ledger.of(id) : assignment.ledger.read();
      const queued = new Map(queue.of(exercise).map((score) => [score.learner, score]));
      for (const learner of ids.filter((id) => subjects.has(id))) {
        const records = recordsOf(learner);
        const mark = markOf(assignment, records, undefined, steps);
        const [now, before] = [pointsOf(mark, records, column), queued.get(learner)];
        const differs =
          now.points !== (before?.points ?? null) || (now.points !== null && now.possible !== before?.possible);
        if (differs) queue.put({ exercise, learner }, now);
        marks.push(mark);
      }
    });
    times.push(nextDueAmong(marks, startedAt));
    // A large course takes a while, in which terminals must not stall.
    await setImmediate();
  }
  return times.sort()[0];
}
