// The state folder up to version 4, when most records were JSON files with a copy each.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../../../common/errors.js";
import type { StepReport } from "../../../grader/report/report.js";
import type { KnownStep } from "../../exercises/step-ids.js";
import type { Connection } from "../connection.js";
import type { Origin, PodRecord } from "../pods.js";
import type { Snapshot } from "../snapshots.js";

/** All that the first release kept of a learner's results: each step's latest, by position. */
export interface FirstReleaseProgress {
  steps: Omit<StepReport, "id">[];
  gradedAt?: string;
  since: string;
}

/** The first release stored only how many steps were given. */
interface GivenMarks {
  given?: string[];
  givenThrough?: number;
}

export interface OldPod extends GivenMarks, Omit<PodRecord, "origin" | "pending" | "carried"> {
  generation?: number;
  origin?: Omit<Origin, "solved"> & { digest: string };
  pending?: string;
  givenBefore?: string[];
  carried?: { digest: string; takenAt: string };
}

export type OldSnapshot = Omit<Snapshot, "given"> & GivenMarks & { sameAs?: string[] };

export interface OldExercise {
  source: string;
  serving: { digest: string; entries: unknown[] };
  versions: Record<string, { stepIds: string[]; grading: string; edition: number }>;
  steps: Omit<KnownStep, "hasId">[];
  handouts: { edition: number; since: [path: string, edition: number][] };
}

/** What a backup of format 1 has besides archives, the database and the key. */
export const OLD_BACKUP_FILE =
  /^(exercises\/[0-9a-f]+|pods\/[a-z0-9][a-z0-9-]*\/([a-z-]+|snapshots\/(damaged-)?\d+))\.json(\.copy)?$/;

export const marksIn = ({ given, givenThrough = 0 }: GivenMarks): string[] =>
  given ?? Array.from({ length: givenThrough }, (_, index) => String(index + 1));

/** The columns of the one submission that a result of the first release becomes. */
export function importedRow({ steps, gradedAt, since }: FirstReleaseProgress) {
  const reports = steps.map((step): StepReport => ({ id: String(step.number), ...step }));
  const verdicts = JSON.stringify(reports, ["id", "status", "given"]);
  return {
    takenAt: gradedAt ?? since,
    gradedAt: gradedAt ?? null,
    verdicts,
    details: JSON.stringify({ steps: reports }),
  };
}

export class OldState {
  constructor(
    private readonly database: Connection,
    readonly home: string,
  ) {}

  all<Row>(sql: string, ...parameters: (string | number | null | Uint8Array)[]): Row[] {
    return this.database.prepare(sql).all(...parameters) as Row[];
  }

  insert(table: string, row: Record<string, string | number | null | Uint8Array>): void {
    const names = Object.keys(row);
    this.database
      .prepare(`INSERT OR IGNORE INTO ${table} (${names}) VALUES (${names.map(() => "?")})`)
      .run(...Object.values(row));
  }

  run(sql: string, ...parameters: (string | number | null)[]): void {
    this.database.prepare(sql).run(...parameters);
  }

  names(folder: string): string[] {
    return existsSync(join(this.home, folder)) ? readdirSync(join(this.home, folder)) : [];
  }

  /** The file or else its copy. Undefined if both are missing or damaged. */
  read<Value>(path: string): Value | undefined {
    for (const file of [path, `${path}.copy`]) {
      try {
        const { format, ...value } = JSON.parse(readFileSync(join(this.home, file), "utf8")) ?? {};
        if (format === 1) return value;
      } catch (error) {
        if (!(error instanceof SyntaxError) && codeOf(error) !== "ENOENT") throw error;
      }
    }
    return undefined;
  }

  /** As `read`. What was read is deleted once the migration is safely stored. */
  take<Value>(path: string): Value | undefined {
    const value = this.read<Value>(path);
    if (value) for (const file of [path, `${path}.copy`]) this.insert("obsoleteFiles", { path: file });
    return value;
  }
}
