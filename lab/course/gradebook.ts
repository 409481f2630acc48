import { possiblePoints } from "../../grader/exercise/exercise.js";
import { type Assignment, assignmentNamed, assignmentsOf } from "../model/assignment.js";
import type { Course, Member } from "../model/course.js";
import type { Terms } from "../model/syllabus.js";
import { givenIn } from "../scoring/given.js";
import { ownDue } from "../scoring/periods.js";
import { type Counts, latestOf, type Records } from "../scoring/records.js";
import { type Score, score, weightedTotal } from "../scoring/score.js";

/** One learner's result for one exercise. */
export interface Mark extends Score {
  exercise: string;
  /** The learner's own, which an extension may have moved. */
  due?: string;
  extended: boolean;
  /** When late work stops counting, if any counts. */
  until?: string;
  /** For the learner, from the instructor. */
  comment?: string;
  /** The numbers of the steps that were solved for the learner. Absent if there are none. */
  given?: number[];
  /** False until the exercise opens, and then for as long as it is neither graded nor due. */
  countsSoFar: boolean;
}

export interface ExerciseColumn extends Terms {
  name: string;
  title: string;
  possible: number;
  opened: boolean;
}

export interface GradebookRow extends Pick<Member, "id" | "name" | "email" | "section"> {
  /** In the order of the exercises. */
  marks: Mark[];
  /** Weighted, out of 100. */
  total: number;
  /** The same, of the marks that count so far. The learner and an LMS show this one. */
  totalSoFar: number;
}

export interface Gradebook {
  title: string;
  timezone: string;
  exercises: ExerciseColumn[];
  learners: GradebookRow[];
}

export const hasGrade = ({ overridden }: Score, { submissions }: Records): boolean =>
  overridden || submissions.length > 0;

/** `steps` are for a caller who has many marks to make. */
export function markOf(
  assignment: Assignment,
  records: Records,
  counts?: Counts,
  steps = assignment.exercise().steps,
): Mark {
  const { terms, name } = assignment;
  const { adjustments } = records;
  const policy = assignment.policy(records, counts, steps);
  const [due, last] = [ownDue(terms, adjustments), policy.periods.at(-1)?.end];
  const given = steps.filter(({ id }) => givenIn(adjustments).includes(id)).map(({ number }) => number);
  const earned = score(records, policy);
  // With no due time, there is nothing to wait for.
  const isAwaited = due !== undefined && assignment.course.now() <= due && !hasGrade(earned, records);
  return {
    exercise: name,
    ...earned,
    due,
    extended: due !== terms.due,
    until: last === due ? undefined : last,
    comment: latestOf(adjustments, "comment")?.text ?? undefined,
    given: given.length > 0 ? given : undefined,
    countsSoFar: assignment.hasOpened() && !isAwaited,
  };
}

/** Reads the whole class's records at once. */
export function marksOf(assignment: Assignment, counts?: Counts): (id: string) => Mark {
  const [recordsOf, { steps }] = [assignment.ledger.read(), assignment.exercise()];
  return (id) => markOf(assignment, recordsOf(id), counts, steps);
}

export const markFor = (assignment: Assignment, id: string): Mark => markOf(assignment, assignment.ledger.of(id));

export function columnOf(assignment: Assignment): ExerciseColumn {
  const { reference: _reference, plainPods: _plainPods, ...terms } = assignment.terms;
  const exercise = assignment.exercise();
  return { ...terms, title: exercise.title, possible: possiblePoints(exercise), opened: assignment.hasOpened() };
}

export function totalsOf(columns: ExerciseColumn[], marks: Mark[]): Pick<GradebookRow, "total" | "totalSoFar"> {
  const weighted = marks.map((mark, index) => ({ ...mark, weight: columns[index]?.weight ?? 0 }));
  return { total: weightedTotal(weighted), totalSoFar: weightedTotal(weighted.filter((mark) => mark.countsSoFar)) };
}

/** The first due time at which one of these will count, though nobody does anything. */
export function nextDueAmong(marks: Mark[], now: string): string | undefined {
  const dues = marks.flatMap(({ countsSoFar, due }) => (!countsSoFar && due && due >= now ? due : []));
  return [...new Set(dues)].sort()[0];
}

/** A class of one exercise has that exercise's title. */
export function headingOf(course: Course): Pick<Gradebook, "title" | "timezone"> {
  const { title, timezone } = course.settings().syllabus;
  return { title: title || assignmentNamed(course).exercise().title, timezone };
}

/** `counts` takes the place of each exercise's own. */
export function gradebookOf(course: Course, members = course.members(), counts?: Counts): Gradebook {
  const assignments = assignmentsOf(course);
  const exercises = assignments.map(columnOf);
  const readers = assignments.map((assignment) => marksOf(assignment, counts));
  const learners = members.map(({ id, name, email, section }) => {
    const marks = readers.map((read) => read(id));
    return { id, name, email, section, marks, ...totalsOf(exercises, marks) };
  });
  return { ...headingOf(course), exercises, learners };
}
