// Which scores an LMS is owed. They are worked out from the gradebook, so no change of points can miss the queue.

import { setImmediate } from "node:timers/promises";
import { type Assignment, assignmentsOf } from "../model/assignment.js";
import type { Attempt } from "../model/attempt.js";
import type { Course } from "../model/course.js";
import type { Records } from "../scoring/records.js";
import { score } from "../scoring/score.js";
import type { Platform } from "../store/platforms.js";
import type { Points } from "../store/score-queue.js";
import { queueOf, usersOf } from "./platforms.js";

/** Someone who was never graded has no score, which is not a zero. */
function pointsOf(assignment: Assignment, records: Records): Points {
  const { points, possible, overridden } = score(records, assignment.policy(records));
  return { points: possible > 0 && (overridden || records.submissions.length > 0) ? points : null, possible };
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

/** Queues each score that differs from the last one queued. It looks at these learners alone, if any are given. */
export async function queueScores(course: Course, platform: Platform, only?: Attempt[]): Promise<void> {
  const [queue, subjects] = [queueOf(course, platform), subjectsIn(course, platform)];
  for (const assignment of assignmentsOf(course)) {
    const { name: exercise } = assignment;
    const ids = only?.filter((each) => each.assignment.name === exercise).map(({ id }) => id) ?? [...subjects.keys()];
    if (ids.length === 0) continue;
    // In one step, or a command that had read older points could queue them after the server's newer ones.
    course.database.transaction(() => {
      const recordsOf = only ? (id: string): Records => assignment.ledger.of(id) : assignment.ledger.read();
      const queued = new Map(queue.of(exercise).map((score) => [score.learner, score]));
      for (const learner of ids.filter((id) => subjects.has(id))) {
        const [now, before] = [pointsOf(assignment, recordsOf(learner)), queued.get(learner)];
        const differs =
          now.points !== (before?.points ?? null) || (now.points !== null && now.possible !== before?.possible);
        if (differs) queue.put({ exercise, learner }, now);
      }
    });
    // A large course takes a while, in which terminals must not stall.
    await setImmediate();
  }
}
