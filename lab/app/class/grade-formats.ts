import { stringify } from "csv-stringify/sync";
import { oneLine } from "../../../common/text.js";
import type { Exercise } from "../../../grader/exercise/exercise.js";
import type { Counts } from "../points.js";
import type { Standing } from "../standing.js";
import type { ExportFormat } from "./export-formats.js";
import type { RosterEntry } from "./roster.js";

export interface Result extends RosterEntry, Standing {
  /** Why the figures may be behind the learner's work. */
  stale?: string;
}

type GradeFormat = (exercise: Exercise, results: Result[], counts: Counts) => string;

/** A cell that starts like a formula gets a leading apostrophe, so that it stays text. */
export function csv(rows: (string | number)[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => (typeof cell === "string" ? oneLine(cell) : cell))),
    { escape_formulas: true, quoted_match: /;/ },
  );
}

export const GRADE_FORMATS: Record<Exclude<ExportFormat, "workspaces" | "logins">, GradeFormat> = {
  csv: (exercise, results) =>
    csv([
      ["id", "name", ...exercise.steps.map(({ number }) => `step ${number}`), "total"],
      ...results.map(({ id, name, stepPoints, points }) => [id, name, ...stepPoints, points]),
    ]),
  canvas: (exercise, results) =>
    csv([
      ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", exercise.name],
      ["Points Possible", "", "", "", "", exercise.steps.length],
      ...results.map(({ id, name, canvasId, sisId, username, email, section, points }) =>
        canvasId
          ? [name, canvasId, sisId, username, section, points]
          : [name || id, "", sisId, username || email || id, section, points],
      ),
    ]),
  json(exercise, results, counts) {
    const learners = results.map(({ id, name, email, section, points, gradedAt, stale, steps, stepPoints }) => ({
      id,
      name,
      email,
      section,
      points,
      gradedAt,
      stale,
      steps: steps.map((step, index) => ({ ...step, points: stepPoints[index] })),
    }));
    return `${JSON.stringify({ format: 1, exercise: exercise.name, counts, learners }, null, 2)}\n`;
  },
};
