import { createReadStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { InputError, messageOf, SystemError, unlessDamaged } from "../../common/errors.js";
import { readArchive } from "../../common/workspace/disk.js";
import { digestOf, type Workspace } from "../../common/workspace/workspace.js";
import { saveArchive } from "./archive-file.js";
import { type GivenMarks, readMarks, type WithStoredMarks } from "./given.js";
import { readStored, removeStored, restsOnCopy, writeStored } from "./stored.js";

/** `grade` is routine; `deadline` is the work at a due time; every other reason is something destructive that was about to happen. */
export type SnapshotReason = "grade" | "deadline" | "reset" | "restore" | "purge" | "upgrade" | "edit";

export interface Snapshot extends GivenMarks {
  id: string;
  takenAt: string;
  reason: SnapshotReason;
  exercise: string;
  digest: string;
  sameAs?: string[];
  files: number;
  bytes: number;
  /** The first of the files that --skip-large left out, the likeliest work first. */
  leftOut?: string[];
}

/** A workspace as it was at one moment. */
export interface Work {
  workspace: Workspace;
  digest: string;
  /** The digests that the same work had before, or got after, an edit of the exercise delivered files to it. */
  sameAs?: string[];
  takenAt: string;
  given: string[];
  /** What did not fit. */
  leftOut?: string[];
}

/** A file of the store that cannot be read, and what can be done about it. */
export interface Damage {
  file: string;
  repair(): void;
}

const MAX_LEFT_OUT_NAMES = 100;
const SET_ASIDE = "damaged-";
const succeeds = (work: Promise<unknown>): Promise<boolean> => work.then(() => true).catch(() => false);

/** One pod's snapshots: `ID.json` describes one, and `DIGEST.tar.gz` holds each distinct content once. */
export class SnapshotStore {
  private readonly folder: string;

  constructor(
    podFolder: string,
    private readonly beforeChange: () => void = () => {},
  ) {
    this.folder = join(podFolder, "snapshots");
  }

  /** Newest first, without those whose description is lost. */
  list(): Snapshot[] {
    return this.ids().flatMap((id) => {
      const stored = this.describe(id);
      return stored ? [readMarks<Snapshot>(stored)] : [];
    });
  }

  /** Stores content without listing it as a snapshot, and proves that it reads back. */
  async keep(workspace: Workspace, digest = digestOf(workspace)): Promise<string> {
    const file = this.archive(digest);
    const readsBack = async (): Promise<boolean> =>
      (await readArchive(file).then(digestOf, () => undefined)) === digest;
    if (await readsBack()) return digest;
    await this.write(workspace, digest);
    if (await readsBack()) return digest;
    throw new SystemError(
      `${file} does not read back as it was written, so nothing was changed.`,
      "Check the disk that holds it, then try again.",
    );
  }

  async add(work: Work, exercise: string, reason: SnapshotReason): Promise<Snapshot> {
    const { workspace, digest, sameAs, takenAt, given, leftOut } = work;
    // Nothing is destroyed on the word of a grade's snapshot, so the cheaper test will do.
    if (reason !== "grade") await this.keep(workspace, digest);
    else if (!(await this.unpacks(digest))) await this.write(workspace, digest);
    const [newest] = this.list();
    const repeated = newest?.digest === digest && newest.given.join() === given.join() && newest.exercise === exercise;
    if (repeated && (reason === "grade" || reason === newest.reason) && !leftOut?.length) return newest;
    const files = [...workspace.values()].filter(({ type }) => type !== "directory");
    const snapshot: Snapshot = {
      // The same work, graded and then reset, is one snapshot, with the reason that keeps it longer.
      id: repeated && newest.reason === "grade" ? newest.id : String(Number(this.ids()[0] ?? 0) + 1),
      takenAt,
      reason,
      exercise,
      digest,
      sameAs,
      given,
      leftOut: leftOut?.length ? leftOut.slice(0, MAX_LEFT_OUT_NAMES) : undefined,
      files: files.length,
      bytes: files.reduce((sum, { data }) => sum + data.length, 0),
    };
    this.beforeChange();
    writeStored(this.description(snapshot.id), snapshot);
    return snapshot;
  }

  /** Lists a snapshot again, if it was dropped while its work was being graded. */
  async reinstate(snapshot: Snapshot, workspace: Workspace): Promise<void> {
    if (this.describe(snapshot.id)) return;
    await this.keep(workspace, snapshot.digest);
    writeStored(this.description(snapshot.id), snapshot);
  }

  async open(digest: string): Promise<Workspace> {
    try {
      const workspace = await readArchive(this.archive(digest));
      if (digestOf(workspace) === digest || this.isFromFirstRelease(digest)) return workspace;
      throw new Error("Its content has changed.");
    } catch (error) {
      throw new InputError(
        `The snapshot ${this.archive(digest)} is damaged. ${messageOf(error)}`,
        "Choose another from `lab snapshots`. `lab doctor` checks them all.",
        { cause: error },
      );
    }
  }

  storedBytes(digest: string): number {
    return statSync(this.archive(digest), { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Drops these snapshots, and all content but that of the others and `spared`. */
  drop(dropped: Snapshot[], spared?: string): void {
    this.beforeChange();
    for (const { id } of dropped) removeStored(this.description(id));
    const listed = this.list();
    const wanted = new Set([spared, ...listed.map(({ digest }) => digest)]);
    // Content that nothing lists may belong to a description that is lost.
    const allKnown = listed.length === this.ids().length;
    for (const name of this.names()) {
      const digest = /^([0-9a-f]+)\.tar\.gz/.exec(name)?.[1];
      const unwanted = digest && (name.endsWith(".tmp") || !wanted.has(digest));
      if (unwanted && (allKnown || dropped.some((each) => each.digest === digest))) rmSync(join(this.folder, name));
    }
  }

  /** Reads everything back. */
  async findDamage(): Promise<Damage[]> {
    const found: Damage[] = [];
    const setAside = (name: string): void => {
      if (existsSync(join(this.folder, name))) renameSync(join(this.folder, name), join(this.folder, SET_ASIDE + name));
    };
    const unlist = (id: string): void => [`${id}.json.copy`, `${id}.json`].forEach(setAside);
    for (const id of this.ids()) {
      const file = this.description(id);
      const stored = this.describe(id);
      if (stored && restsOnCopy<Snapshot>(file, "digest"))
        found.push({ file, repair: () => writeStored(file, stored) });
      else if (!stored && existsSync(file)) found.push({ file, repair: () => unlist(id) });
    }
    const snapshots = this.list();
    for (const digest of new Set(snapshots.map((each) => each.digest))) {
      if (await succeeds(this.open(digest))) continue;
      const repair = (): void => {
        for (const each of snapshots) if (each.digest === digest) unlist(each.id);
        setAside(`${digest}.tar.gz`);
      };
      // A prune may have dropped it meanwhile.
      if (this.list().some((each) => each.digest === digest)) found.push({ file: this.archive(digest), repair });
    }
    return found;
  }

  private async write(workspace: Workspace, digest: string): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    await saveArchive(workspace, this.archive(digest));
  }

  /** gzip has a checksum of its own. */
  private unpacks(digest: string): Promise<boolean> {
    return succeeds(pipeline(createReadStream(this.archive(digest)), createGunzip().resume()));
  }

  /** It wrote a mode of 000 as the default one, so only gzip's checksum can vouch for its archives. */
  private isFromFirstRelease(digest: string): boolean {
    return this.ids()
      .map((id) => this.describe(id))
      .some((stored) => stored?.digest === digest && stored.given === undefined);
  }

  private describe(id: string): WithStoredMarks<Snapshot> | undefined {
    return unlessDamaged(() => readStored<WithStoredMarks<Snapshot>>(this.description(id), "digest"));
  }

  /** Newest first. Those of damaged snapshots too, since results name snapshots by id and none may be used twice. */
  private ids(): string[] {
    const ids = this.names().flatMap((name) => /^(?:damaged-)?(\d+)\.json(?:\.copy)?$/.exec(name)?.[1] ?? []);
    return [...new Set(ids)].sort((left, right) => Number(right) - Number(left));
  }

  private names(): string[] {
    return existsSync(this.folder) ? readdirSync(this.folder) : [];
  }

  private description(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private archive(digest: string): string {
    return join(this.folder, `${digest}.tar.gz`);
  }
}
