// The state folder up to version 4, when most records were JSON files with a copy each.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../../../common/errors.js";
import type { StepReport } from "../../../grader/report/report.js";
import type { KnownStep } from "../../exercises/step-ids.js";
import type { Database } from "../database.js";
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

export interface OldDeliveries {
  /** The workspace that has had everything up to `edition`. */
  generation?: number;
  edition: number;
  /** Each holds the digests of one piece of work, which differ only by what was delivered. The latest comes last. */
  groups: string[][];
}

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
export function importedRow({ steps, gradedAt, since }: FirstReleaseProgress): Record<string, string | null> {
  const reports = steps.map((step): StepReport => ({ id: String(step.number), ...step }));
  return {
    cause: "import",
    takenAt: gradedAt ?? since,
    gradedAt: gradedAt ?? null,
    verdicts: JSON.stringify(reports, ["id", "status", "given"]),
    details: JSON.stringify({ steps: reports }),
  };
}

/** What a folder beside the database holds. */
export function namesIn({ file }: Database, folder: string): string[] {
  const path = join(dirname(file), folder);
  return existsSync(path) ? readdirSync(path) : [];
}

/** The file and its copy, as far as they are whole and of the known format. Every whole one has `key`. */
function wholeFiles<Value>({ file }: Database, original: string, key: keyof Value): { path: string; value: Value }[] {
  return [original, `${original}.copy`].flatMap((path) => {
    try {
      const { format, ...value } = JSON.parse(readFileSync(join(dirname(file), path), "utf8")) ?? {};
      return format === 1 && value[key] !== undefined ? [{ path, value }] : [];
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === "ENOENT") return [];
      throw error;
    }
  });
}

export function readFile<Value>(database: Database, path: string, key: keyof Value): Value | undefined {
  return wholeFiles(database, path, key)[0]?.value;
}

/** As `readFile`. What is whole is deleted once the migration is safely stored, and the rest stays. */
export function takeFile<Value>(database: Database, original: string, key: keyof Value): Value | undefined {
  const files = wholeFiles(database, original, key);
  for (const { path } of files) database.insert("obsoleteFiles", { path });
  return files[0]?.value;
}
