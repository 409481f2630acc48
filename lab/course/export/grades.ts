import { stringify } from "csv-stringify/sync";
import { oneLine } from "../../../common/text.js";
import { type Exercise, possiblePoints } from "../../../grader/exercise/exercise.js";
import { inLanguage } from "../../../grader/report/wording.js";
import type { Standing } from "../../grading/standing.js";
import type { RosterEntry } from "../../model/person.js";
import type { Counts } from "../../scoring/records.js";
import type { GradesFormat } from "./formats.js";

export interface GradeRow extends RosterEntry, Standing {
  /** Why the figures may be behind the learner's work. */
  stale?: string;
  removedAt: string | null;
}

type GradeFormat = (exercise: Exercise, results: GradeRow[], counts: Counts) => string;

/** A cell that starts like a formula gets a leading apostrophe, so that it stays text. */
export function csv(rows: (string | number)[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? oneLine(cell) : cell))),
    { escape_formulas: true, quoted_match: /;/ },
  );
}

/** Points do not show these. Each is a last column, in a class where anyone has it. */
export type Remarks = Record<"overridden" | "uncertain" | "given steps", string>;

export function csvWithRemarks(remarks: Remarks[], [header = [], ...rows]: (string | number)[][]): string {
  const columns = (["overridden", "uncertain", "given steps"] as const).filter((column) =>
    remarks.some((each) => each[column]),
  );
  return csv([
    [...header, ...columns],
    ...rows.map((row, index) => [...row, ...columns.map((column) => remarks[index]?.[column] ?? "")]),
  ]);
}

/** Canvas makes an assignment of each column. */
export function canvasCsv(columns: { name: string; possible: number }[], rows: [RosterEntry, number[]][]): string {
  return csv([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", ...columns.map(({ name }) => name)],
    ["Points Possible", "", "", "", "", ...columns.map(({ possible }) => possible)],
    ...rows.map(([{ id, name, canvasId, sisId, username, email, section }, points]) =>
      canvasId
        ? [name, canvasId, sisId, username, section, ...points]
        : [name || id, "", sisId, username || email || id, section, ...points],
    ),
  ]);
}

export const GRADE_FORMATS: Record<GradesFormat, GradeFormat> = {
  csv: (exercise, results) =>
    csvWithRemarks(
      results.map(({ steps, overridden, uncertain }) => ({
        overridden: overridden ? "yes" : "",
        uncertain: uncertain ? "yes" : "",
        "given steps": steps.flatMap(({ given, number }) => (given ? [number] : [])).join(" "),
      })),
      [
        ["id", "name", ...exercise.steps.map(({ number }) => `step ${number}`), "total"],
        ...results.map(({ id, name, stepPoints, points }) => [id, name, ...stepPoints, points]),
      ],
    ),
  canvas: (exercise, results) =>
    canvasCsv(
      [{ name: exercise.name, possible: possiblePoints(exercise) }],
      results.map((result) => [result, [result.points]]),
    ),
  json(exercise, results, counts) {
    const learners = results.map(
      ({ id, name, email, section, points, possible, uncertain, gradedAt, stale, ...row }) => ({
        ...{ id, name, email, section, points, possible },
        latePenalty: row.latePenalty || undefined,
        overridden: row.overridden || undefined,
        ...{ uncertain, gradedAt, stale },
        removedAt: row.removedAt ?? undefined,
        steps: row.steps.map((step, index) => ({ ...inLanguage(step), points: row.stepPoints[index] })),
      }),
    );
    return `${JSON.stringify({ format: 1, exercise: exercise.name, counts, learners }, null, 2)}\n`;
  },
};
