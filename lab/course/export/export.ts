import { Readable } from "node:stream";
import { InputError } from "../../../common/errors.js";
import { type Language, say, t } from "../../../common/language/message.js";
import { standingOf } from "../../grading/standing.js";
import { bringUpToDate } from "../../grading/up-to-date.js";
import { type Assignment, assignmentNamed, assignmentsOf } from "../../model/assignment.js";
import { Attempt, attemptsOf } from "../../model/attempt.js";
import { type Batch, begun } from "../../model/batch.js";
import type { Member } from "../../model/course.js";
import { issueLogin } from "../../people/access.js";
import type { Counts } from "../../scoring/records.js";
import type { Actor } from "../../store/audit-log.js";
import { hasMissedDeadline } from "../../workspace/record.js";
import { gradebookOf } from "../gradebook.js";
import { uncertainWork } from "../missed-deadlines.js";
import { canvasColumnsOf, canvasCsv } from "./canvas.js";
import type { ExportFormat, Warning } from "./formats.js";
import { csv, GRADE_FORMATS, GRADEBOOK_FORMATS, type GradeRow } from "./grades.js";
import { exportWorkspaces } from "./workspaces.js";

export interface ExportRequest extends Omit<Batch, "attempts"> {
  actor: Actor;
  format: ExportFormat;
  /** One exercise, step by step. Default: in a course, a column for each. */
  exercise?: string;
  /** Default: each exercise's own. */
  counts?: Counts;
  /** Whether to grade, first, whatever changed since its last grade. */
  grade: boolean;
  /** Adds those who were removed, except to the logins. */
  includeRemoved?: boolean;
  /** Of the warnings. */
  language?: Language;
  /** Has been called for the last time when the content ends. */
  warn(warning: Warning): void;
}

function logins({ course, actor, warn, language }: ExportRequest): string {
  const revoked = `Revoked, so no login was issued. ${say(t("`lab class admit` lets them in again."), language)}`;
  const rows = course.people().map(({ id, name, email }) => {
    const login = issueLogin(course, id, actor);
    if (!login) warn({ id, text: revoked, failed: false });
    return [id, name, email, login?.ssh ?? "", login?.token ?? "", login?.link ?? ""];
  });
  return csv([["id", "name", "email", "ssh", "token", "link"], ...rows]);
}

function forCanvas({ course, exercise, counts }: ExportRequest, members: Member[]): string {
  const gradebook = gradebookOf(course, members, counts);
  const only = exercise === undefined ? undefined : assignmentNamed(course, exercise).name;
  const columns = canvasColumnsOf(gradebook).filter(({ name }) => name === (only ?? name));
  if (columns.length > 0) return canvasCsv(gradebook, members, columns);
  throw new InputError(
    "The file for Canvas would have no column: an exercise gets one only if it is open, and has points and a weight.",
    "To see the points all the same, export them as CSV.",
  );
}

async function contentOf(request: ExportRequest): Promise<Readable> {
  const { course, format, exercise, warn } = request;
  const assignments = exercise === undefined ? assignmentsOf(course) : [assignmentNamed(course, exercise)];
  if (format === "logins") return Readable.from([logins(request)]);
  const members = request.includeRemoved ? course.records().filter(({ role }) => role === "learner") : course.members();
  const ids = members.map(({ id }) => id);
  const attempts = attemptsOf(course, ids, assignments);
  // The workspaces show no points, so only a deadline that was missed needs seeing to.
  const batch = { ...request, attempts: format === "workspaces" ? attempts.filter(hasMissedDeadline) : attempts };
  const stale = new Map<string, string>();
  for (const { name, result } of await bringUpToDate(batch, "export", request)) {
    if (!result) continue;
    stale.set(name, result.reason);
    warn({ id: name, text: `The figures may be stale. ${result.reason}`, failed: result.error !== undefined });
  }
  for (const { name, text } of assignments.flatMap((assignment) => uncertainWork(assignment, ids)))
    warn({ id: name, text: say(text, request.language), failed: false });
  if (format === "workspaces") return exportWorkspaces(begun(attempts), warn);
  if (format === "canvas") return Readable.from([forCanvas(request, members)]);
  if (exercise === undefined && !course.settings().syllabus.single)
    return Readable.from([GRADEBOOK_FORMATS[format](gradebookOf(course, members, request.counts), members, stale)]);
  const assignment = assignments[0] as Assignment;
  const counts = request.counts ?? assignment.terms.counts;
  const rows = members.map((member): GradeRow => {
    const attempt = new Attempt(assignment, member.id);
    return { ...member, ...standingOf(attempt, { counts }), stale: stale.get(attempt.name) };
  });
  return Readable.from([GRADE_FORMATS[format](assignment.exercise(), rows, counts)]);
}

export function exportClass(request: ExportRequest): Promise<Readable> {
  const { course, actor, format, exercise, counts } = request;
  const entry = {
    action: "export",
    exercise: exercise === undefined ? undefined : assignmentNamed(course, exercise).name,
    detail: `${format}${counts ? `, counting the ${counts} work` : ""}`,
  };
  return course.log.record(actor, entry, async (fail) => {
    const warn = (warning: Warning): void => {
      if (warning.failed) fail(`${warning.id}: ${warning.text}`);
      request.warn(warning);
    };
    return (await contentOf({ ...request, warn })).once("error", fail);
  });
}
