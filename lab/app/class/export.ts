import { Readable } from "node:stream";
import { issueLogin } from "../access.js";
import { gradeOutstanding } from "../outstanding.js";
import type { Counts } from "../points.js";
import { standingOf } from "../standing.js";
import { type Batch, forEachLearner } from "./batch.js";
import type { Classroom } from "./classroom.js";
import type { ExportFormat } from "./export-formats.js";
import { exportWorkspaces } from "./export-workspaces.js";
import { csv, GRADE_FORMATS, type Result } from "./grade-formats.js";

/** Something that an export lacks for one learner. */
export interface Warning {
  id: string;
  text: string;
  /** Something failed. Otherwise it is as the instructor asked. */
  failed: boolean;
}

export interface ExportRequest extends Omit<Batch, "ids"> {
  format: ExportFormat;
  counts: Counts;
  /** Whether to grade, first, whatever changed since its last grade. */
  grade: boolean;
  /** Has been called for the last time when the content ends. */
  warn(warning: Warning): void;
}

async function trueResults(request: ExportRequest): Promise<Result[]> {
  const { classroom, counts, warn } = request;
  const members = classroom.members();
  const batch = { ...request, ids: members.map(({ id }) => id) };
  const outcomes = await forEachLearner(batch, (learner) => gradeOutstanding(learner, "export", request));
  return members.map((member, index) => {
    const { id } = member;
    const stale = outcomes[index]?.result;
    if (stale) warn({ id, text: `The figures may be stale. ${stale.reason}`, failed: stale.error !== undefined });
    return { ...member, ...standingOf(classroom.learner(id), counts), stale: stale?.reason };
  });
}

function logins(classroom: Classroom, warn: ExportRequest["warn"]): string {
  const rows = classroom.members().map(({ id, name, email }) => {
    const login = issueLogin(classroom, id);
    if (!login)
      warn({ id, text: "Revoked, so no login was issued. `lab class admit` lets them in again.", failed: false });
    return [id, name, email, login?.ssh ?? "", login?.token ?? "", login?.link ?? ""];
  });
  return csv([["id", "name", "email", "ssh", "token", "link"], ...rows]);
}

export async function exportClass(request: ExportRequest): Promise<Readable> {
  const { classroom, format, counts, warn } = request;
  if (format === "workspaces") return exportWorkspaces(classroom, warn);
  if (format === "logins") return Readable.from([logins(classroom, warn)]);
  return Readable.from([GRADE_FORMATS[format](classroom.exercise, await trueResults(request), counts)]);
}
