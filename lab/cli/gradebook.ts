import { say } from "../../common/language/message.js";
import { oneLine, printable, shorten } from "../../common/text.js";
import type { Assignment } from "../app/class/assignment.js";
import type { Classroom } from "../app/class/classroom.js";
import type { Course } from "../app/course/course.js";
import { describeDoubt } from "../app/course/doubts.js";
import { editNoticesOf } from "../app/course/edit-notices.js";
import { gradebookOf, marksOf } from "../app/course/gradebook.js";
import { SIGNS, type Signed, signsOf } from "../app/course/signs.js";
import { shownTime } from "../app/course/times.js";
import { table } from "../terminal/table.js";
import { printJson } from "../terminal/terminal.js";
import type { Host } from "./host.js";
import type { ListOptions } from "./options.js";

export const SIGN_LEGEND = SIGNS.map(({ sign, meaning }) => `${sign} ${meaning}`).join("   ");

export function cellOf(mark: Signed & { points: number }): string {
  const signs = signsOf(mark).map(({ sign }) => sign);
  return `${mark.points} ${signs.join("")}`.trim();
}

/** Lines that say for whom the time of the work is uncertain, after an empty one. */
export function doubtsIn(assignment: Assignment): string[] {
  if (assignment.deadlines.doubts().size === 0) return [];
  const markOf = marksOf(assignment);
  const lines = assignment.classroom.ids.flatMap((id) => {
    const { uncertain } = markOf(id);
    return uncertain ? [`${assignment.nameFor(id)}: ${say(describeDoubt(assignment, id, uncertain))}`] : [];
  });
  return lines.length > 0 ? ["", ...lines] : [];
}

export const noticeLines = (notices: string[]): string[] => notices.flatMap((text) => ["", printable(text)]);

export function scheduleOf({ title, timezone, exercises }: Course): string {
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

export function showGradebook(host: Host, classroom: Classroom, format: ListOptions["format"]): void {
  const gradebook = gradebookOf(classroom);
  if (format === "json") {
    printJson(host.terminal, gradebook);
    return;
  }
  const header = ["ID", "NAME", ...gradebook.exercises.map(({ name, possible }) => `${name}/${possible}`), "TOTAL/100"];
  const rows = gradebook.learners.map(({ id, name, marks, total }) => [
    id,
    shorten(oneLine(name), 24),
    ...marks.map(cellOf),
    String(total),
  ]);
  const lines = [
    scheduleOf(classroom.settings.course as Course),
    table([header, ...rows]),
    `${SIGN_LEGEND}\n\`lab class status --exercise NAME\` shows steps, pods and failures.`,
    ...classroom.assignments.flatMap(doubtsIn),
    ...noticeLines(classroom.assignments.flatMap(editNoticesOf).map((notice) => say(notice))),
  ];
  host.terminal.out(`${lines.join("\n")}\n`);
}
