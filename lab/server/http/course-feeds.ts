import { columnOf, type Gradebook, gradebookOf, markFor, nextDueAmong, totalsOf } from "../../course/gradebook.js";
import { overviewOf, type RowFacts } from "../../course/overview.js";
import { type Assignment, assignmentNamed, assignmentsOf } from "../../model/assignment.js";
import { Attempt, attemptsOf } from "../../model/attempt.js";
import type { Course, Member } from "../../model/course.js";
import { nextOpening } from "../../model/pod-names.js";
import { membersSeenBy, type Staff } from "../../people/access.js";
import { CLASS } from "../../runtime/events.js";
import { periodAt } from "../../scoring/periods.js";
import type { BoardView, CourseView } from "./api.js";
import type { Feed } from "./feed.js";
import { BOARD } from "./language.js";
import { courseView } from "./views.js";

/** A large class's gradebook is hundreds of kilobytes. */
const GRADEBOOK_GATHER_MS = 1500;

const hasPassed = (course: Course, time: string | undefined): boolean => time !== undefined && time < course.now();

/** Computes again only the rows of those learners whom an event was about. */
export function boardFeed({ course, name, isSingle }: Assignment, members: () => Member[]): Feed {
  const results = new Map<string, RowFacts>();
  let version: string | undefined;
  let opening: string | undefined;
  return {
    isOutdatedBy(topic) {
      if (topic === CLASS) results.clear();
      else results.delete(topic);
      return true;
    },
    isOutdatedByTime: () => hasPassed(course, opening),
    async view(): Promise<BoardView> {
      // A class of one exercise may be given another while the board is open.
      const assignment = assignmentNamed(course, isSingle ? undefined : name);
      const { digest, root } = assignment.exercise();
      if (digest !== version) results.clear();
      version = digest;
      opening = nextOpening(course);
      const overview = await overviewOf(assignment, members(), results, BOARD);
      const { title, timezone, single } = assignment.syllabus;
      if (single) return { ...overview, root };
      return { ...overview, root, course: { title, timezone, exercises: assignmentsOf(course).map(columnOf) } };
    },
  };
}

/** Computes again only the marks of those pods that an event was about. */
export function gradebookFeed(course: Course, staff: () => Staff): Feed {
  let gradebook: Gradebook | undefined;
  /** The next opening or due time. */
  let next: string | undefined;
  const changed = new Set<string>();
  const cells = new Map<string, { row: number; column: number }>();
  const isOutdatedByTime = (): boolean => hasPassed(course, next);
  const readAll = (): Gradebook => {
    const assignments = assignmentsOf(course);
    const members = membersSeenBy(course, staff());
    cells.clear();
    for (const [row, { id }] of members.entries())
      for (const [column, assignment] of assignments.entries())
        cells.set(new Attempt(assignment, id).pod.key, { row, column });
    return gradebookOf(course, members);
  };
  const readChanged = (known: Gradebook): Gradebook => {
    const assignments = assignmentsOf(course);
    for (const { row, column } of [...changed].flatMap((key) => cells.get(key) ?? [])) {
      const [learner, assignment] = [known.learners[row], assignments[column]];
      if (!learner || !assignment) continue;
      learner.marks[column] = markFor(assignment, learner.id);
      Object.assign(learner, totalsOf(known.exercises, learner.marks));
    }
    return known;
  };
  return {
    gatherMs: GRADEBOOK_GATHER_MS,
    isOutdatedByTime,
    isOutdatedBy(topic) {
      changed.add(topic);
      return topic === CLASS || cells.has(topic);
    },
    view(): Gradebook {
      const [now, opening] = [course.now(), nextOpening(course)];
      gradebook = gradebook && !changed.has(CLASS) && !isOutdatedByTime() ? readChanged(gradebook) : readAll();
      const marks = gradebook.learners.flatMap((learner) => learner.marks);
      next = [opening, nextDueAmong(marks, now)].sort()[0];
      changed.clear();
      return gradebook;
    },
  };
}

/** A learner's own. It changes by itself at each opening, due time and day late. */
export function courseFeed(course: Course, id: string, language: string): Feed {
  let keys: string[] = [];
  let next: string | undefined;
  let shown: string | undefined;
  // Most changes to a class concern other people, and every learner's page hears of each.
  const syllabus = (): string =>
    JSON.stringify([course.settings().syllabus, assignmentsOf(course).map((each) => each.exercise().digest)]);
  return {
    isOutdatedBy: (topic) => keys.includes(topic) || (topic === CLASS && syllabus() !== shown),
    isOutdatedByTime: () => hasPassed(course, next),
    view(): CourseView {
      shown = syllabus();
      const view = courseView(course, id, language);
      const attempts = attemptsOf(course, [id]);
      keys = attempts.map(({ pod }) => pod.key);
      const ends = attempts.map((attempt) => periodAt(attempt.periods(), view.now)?.end);
      next = [view.nextOpening, ...ends].sort()[0];
      return view;
    },
  };
}
