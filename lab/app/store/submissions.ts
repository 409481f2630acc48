import type { StepReport } from "../../../grader/report/report.js";
import type { Database } from "./database.js";
import { type FirstReleaseProgress, importedRow } from "./first-release.js";

/** `class` is the instructor's grade, and `import` a result of the first release. */
export type Cause = "grade" | "hint" | "watch" | "class" | "export" | "purge" | "import";

export type StepVerdict = Pick<StepReport, "id" | "status" | "given">;

/** The record of one grade. It is appended once, and never changed. */
export interface Submission {
  id: number;
  /** A hash of the exercise's files. Null for an import, as are the next two. */
  version: string | null;
  /** Null too where the workspace held no work. */
  snapshot: string | null;
  digest: string | null;
  /** When the workspace was read, which alone decides the order. */
  takenAt: string;
  gradedAt: string | null;
  cause: Cause;
  /** Of the steps that were graded. It says nothing of the others. */
  verdicts: StepVerdict[];
}

/** The bulk of a submission, which only a report needs. */
export interface Details {
  steps: StepReport[];
  /** For an import: when the learner's current step became the current one. */
  since?: string;
}

/** One learner's submissions for one exercise. */
export class Submissions {
  constructor(
    private readonly database: Database,
    private readonly owner: { learner: string; exercise: string },
  ) {}

  /** Oldest first. */
  list(): Submission[] {
    const rows = this.database.all<Omit<Submission, "verdicts"> & { verdicts: string }>(
      `SELECT id, version, snapshot, digest, takenAt, gradedAt, cause, verdicts FROM submissions
       WHERE learner = :learner AND exercise = :exercise ORDER BY takenAt, id`,
      this.owner,
    );
    return rows.map((row) => ({ ...row, verdicts: JSON.parse(row.verdicts) }));
  }

  details({ id }: Submission): Details {
    const [row] = this.database.all<{ details: string }>("SELECT details FROM submissions WHERE id = ?", [id]);
    return JSON.parse(row?.details ?? '{"steps": []}');
  }

  append(facts: Omit<Submission, "id" | "verdicts">, steps: StepReport[]): void {
    const verdicts = steps.map(({ id, status, given }): StepVerdict => ({ id, status, given }));
    this.insert({ ...facts, verdicts: JSON.stringify(verdicts), details: JSON.stringify({ steps }) });
  }

  /** Does nothing the second time. */
  import(progress: FirstReleaseProgress): void {
    this.insert({ cause: "import", ...importedRow(progress) });
  }

  private insert(columns: Record<string, string | null>): void {
    const row = { ...this.owner, ...columns };
    const names = Object.keys(row);
    this.database.run(
      `INSERT INTO submissions (${names}) VALUES (${names.map((name) => `:${name}`)}) ON CONFLICT DO NOTHING`,
      row,
    );
  }
}
