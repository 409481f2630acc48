// How things stand with each LMS, for the board and for `lab class lti list`.
import type { Course } from "../model/course.js";
import type { CourseRequest, Platform, Registration } from "../store/platforms.js";
import type { QueuedScore } from "../store/score-queue.js";
import { queueOf } from "./platforms.js";
import { subjectsIn } from "./scores.js";
import { unknownTeachers } from "./teachers.js";

interface UnsentScore extends Pick<QueuedScore, "learner" | "exercise" | "points" | "possible" | "state"> {
  name: string;
  /** Absent for one that only waits its turn. */
  why?: string;
  nextAt?: string;
}

export interface PlatformStatus extends Registration, Pick<Platform, "key"> {
  /** The courses that wait for approval. */
  requests: CourseRequest[];
  /** The ids of those who have a TA's rights until it is known whether they are instructors. */
  unknownTeachers: string[];
  course?: { id: string; title?: string };
  /** Absent where the course does not offer Names and Roles. */
  roster?: { readAt?: string; problem?: string };
  /** Why columns do not have their exercises' weights. */
  columnProblems: string[];
  sent: number;
  unsent: UnsentScore[];
  /** The ids of the learners whom the course does not have, and whose points therefore stay here. */
  unmatched: string[];
}

export function statusOf(course: Course, platform: Platform): PlatformStatus {
  const { course: bound, outage, columns, roster, requests = [], ...registration } = platform;
  const [queue, subjects] = [queueOf(course, platform), subjectsIn(course, platform)];
  const names = new Map(course.members().map(({ id, name }) => [id, name]));
  const unsent = queue.unsent().map(({ learner, exercise, points, possible, state, problem, nextAt }) => ({
    learner,
    name: names.get(learner) ?? "",
    exercise,
    points,
    possible,
    state,
    why: state === "refused" ? (problem ?? undefined) : (outage?.problem ?? problem ?? undefined),
    nextAt: [nextAt, outage?.nextAt ?? ""].sort()[1] || undefined,
  }));
  return {
    ...registration,
    requests,
    unknownTeachers: unknownTeachers(course, platform),
    deployment: registration.deployment ?? bound?.deployment,
    course: bound && { id: bound.id, title: bound.title },
    roster: bound?.membersUrl ? { readAt: roster?.readAt, problem: roster?.problem } : undefined,
    columnProblems: course.settings().syllabus.exercises.flatMap(({ name }) => columns?.problems?.[name] ?? []),
    sent: queue.sentCount(),
    unsent,
    unmatched: bound ? [...names.keys()].filter((id) => !subjects.has(id)) : [],
  };
}
