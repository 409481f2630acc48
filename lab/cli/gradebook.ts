import { say } from "../../common/language/message.js";
import { oneLine, printable, shorten } from "../../common/text.js";
import { gradebookOf } from "../course/gradebook.js";
import { deadlineNoticesOf } from "../course/missed-deadlines.js";
import { type Assignment, assignmentsOf } from "../model/assignment.js";
import type { Course } from "../model/course.js";
import type { Syllabus } from "../model/syllabus.js";
import { editNoticesOf } from "../publishing/notices.js";
import { SIGNS, type Signed, signsOf } from "../scoring/signs.js";
import { shownTime } from "../scoring/times.js";
import { table } from "../terminal/table.js";
import type { Cli } from "./cli.js";

export const SIGN_LEGEND = SIGNS.map(({ sign, meaning }) => `${sign} ${meaning}`).join("   ");

export function cellOf(mark: Signed & { points: number }): string {
  const signs = signsOf(mark).map(({ sign }) => sign);
  return `${mark.points} ${signs.join("")}`.trim();
}

/** Lines that say whose points are not final after a deadline, after an empty one. */
export function missedDeadlineLines(assignment: Assignment): string[] {
  const lines = deadlineNoticesOf(assignment);
  return lines.length > 0 ? ["", ...lines] : [];
}

export const noticeLines = (notices: string[]): string[] => notices.flatMap((text) => ["", printable(text)]);

export function scheduleOf({ title, timezone, exercises }: Syllabus): string {
  const shown = (time: string | undefined): string => (time ? shownTime(time, timezone) : "-");
  const rows = exercises.map(({ name, opens, due, late, weight, counts }) => [
    name,
    shown(opens),
    shown(due),
    late ? `${late.percentPerDay}% a day${late.until ? `, until ${shown(late.until)}` : ""}` : "-",
    String(weight),
    counts,
  ]);
  return `${oneLine(title)}, with times in ${timezone}:\n${table([["EXERCISE", "OPENS", "DUE", "LATE", "WEIGHT", "COUNTS"], ...rows])}`;
}

export async function showGradebook(cli: Cli, course: Course): Promise<void> {
  const gradebook = gradebookOf(course);
  if (cli.isJson) return cli.json(gradebook);
  const header = ["ID", "NAME", ...gradebook.exercises.map(({ name, possible }) => `${name}/${possible}`), "TOTAL/100"];
  const rows = gradebook.learners.map(({ id, name, marks, total }) => [
    id,
    shorten(oneLine(name), 24),
    ...marks.map(cellOf),
    String(total),
  ]);
  const assignments = assignmentsOf(course);
  const lines = [
    scheduleOf(course.settings().syllabus),
    table([header, ...rows]),
    `${SIGN_LEGEND}\n\`lab class status --exercise NAME\` shows steps, pods and failures.`,
    ...assignments.flatMap(missedDeadlineLines),
    ...noticeLines(assignments.flatMap(editNoticesOf).map((notice) => say(notice))),
  ];
  cli.print(lines.join("\n"));
}
