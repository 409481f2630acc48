import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "../../common/errors.js";
import { readArchive } from "../../common/workspace/disk.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { saveArchive } from "./archive-file.js";
import { readStored, writeStored } from "./stored.js";

/** `grade` is routine; every other reason is something destructive that was about to happen. */
export type SnapshotReason = "grade" | "reset" | "restore" | "purge" | "upgrade";

export interface Snapshot {
  id: string;
  takenAt: string;
  reason: SnapshotReason;
  exercise: string;
  givenThrough: number;
  digest: string;
  files: number;
  bytes: number;
}

/** How many of the newest are kept for each reason, so that grades never push out a reset's. */
export const RETENTION: Record<SnapshotReason, number> = { grade: 30, reset: 10, restore: 10, purge: 10, upgrade: 3 };

/** One pod's snapshots: `ID.json` describes one, and `DIGEST.tar.gz` holds each distinct content once. */
export class SnapshotStore {
  constructor(private readonly folder: string) {}

  /** Newest first. */
  list(): Snapshot[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => /^\d+\.json$/.test(name)) : [];
    const snapshots = names
      .map((name) => readStored<Snapshot>(join(this.folder, name)))
      .filter((each) => each !== undefined);
    return snapshots.sort((left, right) => Number(right.id) - Number(left.id));
  }

  /** Stores content without listing it as a snapshot. */
  async keep(workspace: Workspace, digest = digestOf(workspace)): Promise<string> {
    mkdirSync(this.folder, { recursive: true });
    if (!existsSync(this.archive(digest))) await saveArchive(workspace, this.archive(digest));
    return digest;
  }

  async add(
    workspace: Workspace,
    facts: Pick<Snapshot, "reason" | "exercise" | "givenThrough" | "digest">,
  ): Promise<Snapshot> {
    await this.keep(workspace, facts.digest);
    const [newest] = this.list();
    const repeated =
      newest?.digest === facts.digest &&
      newest.givenThrough === facts.givenThrough &&
      newest.exercise === facts.exercise;
    if (repeated && (facts.reason === "grade" || facts.reason === newest.reason)) return newest;
    const files = [...workspace.values()].filter(({ type }) => type !== "directory");
    const snapshot: Snapshot = {
      ...facts,
      // The same work, graded and then reset, is one snapshot, with the reason that keeps it longer.
      id: repeated && newest.reason === "grade" ? newest.id : String(Number(newest?.id ?? 0) + 1),
      takenAt: new Date().toISOString(),
      files: files.length,
      bytes: files.reduce((sum, { data }) => sum + data.length, 0),
    };
    writeStored(join(this.folder, `${snapshot.id}.json`), snapshot);
    return snapshot;
  }

  async open(digest: string): Promise<Workspace> {
    try {
      const workspace = await readArchive(this.archive(digest));
      if (digestOf(workspace) !== digest) throw new Error("Its content has changed.");
      return workspace;
    } catch (error) {
      throw new InputError(
        `The snapshot ${this.archive(digest)} is damaged. ${messageOf(error)}`,
        "Choose another from `lab snapshots`.",
      );
    }
  }

  /** Call with the pod locked and nothing pending. */
  prune(): void {
    const kept = new Set<string>();
    const seen = new Map<string, number>();
    for (const { id, reason, digest, exercise } of this.list()) {
      const count = (seen.get(`${exercise} ${reason}`) ?? 0) + 1;
      seen.set(`${exercise} ${reason}`, count);
      if (count > RETENTION[reason]) rmSync(join(this.folder, `${id}.json`));
      else kept.add(`${digest}.tar.gz`);
    }
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    for (const name of names) if (name.includes(".tar.gz") && !kept.has(name)) rmSync(join(this.folder, name));
  }

  private archive(digest: string): string {
    return join(this.folder, `${digest}.tar.gz`);
  }
}
