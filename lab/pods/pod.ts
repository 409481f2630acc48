import { existsSync, readdirSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join, posix } from "node:path";
import type { Clock } from "../../common/clock.js";
import { InputError, SystemError, unlessDamaged } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { shellWord } from "../../common/shell-word.js";
import { drawn, type Exercise } from "../../grader/exercise/exercise.js";
import { connect, type EngineChoice } from "../engines/connect.js";
import type { Engine, PodAddress, PodState } from "../engines/engine.js";
import { labHome, podIdPrefix, shortHash } from "../home.js";
import { findExercise } from "./exercises.js";
import { type GivenMarks, readMarks, type WithStoredMarks } from "./given.js";
import { type Lock, lockFolder } from "./lock.js";
import { servedExercise } from "./served-exercises.js";
import { SnapshotStore } from "./snapshots.js";
import { readStored, writeStored } from "./stored.js";

/** The pod that docker-compose.yml starts. Compose owns its container. */
export const COMPOSE_POD = "compose";
const COMPOSE_CONTAINER = process.env.LAB_COMPOSE_CONTAINER ?? "lab-compose";

/** How the present workspace began. */
export interface Origin {
  by: "start" | "reset" | "restore";
  at: string;
  digest: string;
  /** As in `Work`. */
  sameAs?: string[];
  /** For a reset or a restore: the snapshot of the work from before it. */
  replaced?: string;
}

export interface PodRecord extends GivenMarks {
  name: string;
  exercise: string;
  engine: EngineChoice;
  /** Without one, the pod has no network. */
  port?: number;
  /** What the exercise's parameters are drawn for. Absent in the first release. */
  draw?: string;
  /** Counts the times that the workspace was replaced. */
  generation?: number;
  /** Absent for a workspace that the first release, or Compose, laid. */
  origin?: Origin;
  /** The stored workspace that a reset or restore has yet to lay. `lab up` finishes the job. */
  pending?: string;
  /** While one is pending: the given steps of the workspace that may still be in the pod. */
  givenBefore?: string[];
  /** The stored workspace that a backup brought, as of when it was read. It stands for the pod's own until a start lays it. */
  carried?: { digest: string; takenAt: string };
  /** The machines that a reset has yet to make and to let the pod into. Any start of the pod finishes the job. */
  pendingMachines?: string[];
  /** Removed by `lab down --purge`; its snapshots remain. */
  purged?: boolean;
}

/** Safe as a folder, container and Kubernetes name, whatever the pod is called. */
function keyOf(name: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,28}[a-z0-9])?$/.test(name)) return name;
  return `${name
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, 22)
    .padEnd(22, "0")}-${shortHash(name)}`;
}

/** The folder of every pod that this state folder has had. */
export function podFolders(): string[] {
  const parent = join(labHome(), "pods");
  return existsSync(parent) ? readdirSync(parent).map((key) => join(parent, key)) : [];
}

export const recordFileIn = (folder: string): string => join(folder, "pod.json");

export function readRecord(folder: string, fix?: string): PodRecord | undefined {
  const stored = readStored<WithStoredMarks<PodRecord>>(recordFileIn(folder), "exercise", fix);
  return stored && readMarks<PodRecord>(stored);
}

/** A pod's name and what the state folder holds for it, whether or not the pod exists. */
export class Pod {
  readonly key: string;
  readonly id: string;
  readonly folder: string;
  readonly snapshots: SnapshotStore;
  /** Set while `locked` runs. */
  lock?: Lock;
  private loaded?: { reference: string; exercise: Exercise };

  constructor(
    readonly name: string,
    readonly clock: Clock,
    /** Its first name, if it has had another. Its folder and its container keep that one. */
    readonly storedName = name,
    /** The learner's id, in a class. */
    private readonly owner?: string,
  ) {
    this.key = keyOf(storedName);
    this.id = this.adopted ? COMPOSE_CONTAINER : `${podIdPrefix()}${this.key}`;
    this.folder = join(labHome(), "pods", this.key);
    this.snapshots = new SnapshotStore(this.folder, () => this.lock?.throwIfAborted());
  }

  get adopted(): boolean {
    return this.name === COMPOSE_POD;
  }

  get stored(): PodRecord | undefined {
    return readRecord(this.folder, `Run ${this.command("up")}, which rebuilds it from the pod and its history.`);
  }

  /** As `stored`, for what can do without a damaged record. */
  get intact(): PodRecord | undefined {
    return unlessDamaged(() => this.stored);
  }

  /** It has a record, and no purge has removed it. */
  get isMade(): boolean {
    const record = this.intact;
    return record !== undefined && !record.purged;
  }

  get record(): PodRecord {
    const record = this.stored;
    if (!record) throw this.missing();
    return record;
  }

  /** It can be worked out again if the record is lost, and is recorded since a machine's name can change. */
  get draw(): string {
    return this.owner ?? this.intact?.draw ?? shortHash(`${hostname()} ${labHome()} ${this.storedName}`);
  }

  /** A class's pod, which has no port, sees the last good version. One's own sees the folder itself. */
  get exercise(): Exercise {
    const { outline } = this;
    return outline.draw ? drawn(outline, this.draw) : outline;
  }

  /** The exercise without this pod's values. Its steps and their points are the same, and it costs no draw. */
  get outline(): Exercise {
    const { exercise: reference, port } = this.record;
    // Never remembered, or a watch that began before a regrade would go on earning points by the old checks.
    if (port === undefined && !this.adopted) return servedExercise(reference);
    if (this.loaded?.reference !== reference) this.loaded = { reference, exercise: findExercise(reference) };
    return this.loaded.exercise;
  }

  get address(): PodAddress {
    return { id: this.id, root: this.outline.root };
  }

  /** A command line for this pod, as a person would type it. */
  command(words: string): string {
    return `\`lab ${words}${this.name === "default" ? "" : ` --pod ${shellWord(this.name)}`}\``;
  }

  save(record: PodRecord): void {
    this.lock?.throwIfAborted();
    writeStored(recordFileIn(this.folder), { ...record, draw: this.draw });
  }

  update(change: Partial<PodRecord>): void {
    this.save({ ...this.record, ...change });
  }

  /** Whether the pod was made anew, or is being, since that time. */
  changedSince(timeMs: number): boolean {
    return this.record.pending !== undefined || statSync(recordFileIn(this.folder)).mtimeMs >= timeMs;
  }

  /** Ask again for each change, so that a holder who has lost the lock goes no further. */
  async engine(): Promise<Engine> {
    const engine = await connect(this.record.engine);
    this.lock?.throwIfAborted();
    return engine;
  }

  /** Records the pod that Compose started, so that every pod command can use it. */
  async adopt(): Promise<void> {
    const engine: EngineChoice = { name: "docker" };
    const state = await (await connect(engine)).find(this.id);
    if (!state?.root) return;
    const found = { name: this.name, engine, exercise: posix.basename(state.root), port: state.port };
    const known = this.intact;
    if (known?.exercise === found.exercise && known.port === found.port) return;
    await this.locked(async () => this.save({ given: [], generation: 1, ...this.intact, ...found }));
  }

  /** Throws unless the pod is there, with its workspace in order. */
  async state(): Promise<PodState> {
    if (this.record.pending)
      throw new SystemError(
        t("The pod is half made: a reset, restore or start was cut short."),
        t("Run {command} to finish it. No work is lost.", { command: this.command("up") }),
      );
    if (this.record.carried) return { running: false, imageIdentity: "", hasMachines: false };
    const state = await (await this.engine()).find(this.id);
    if (!state) throw this.missing();
    return state;
  }

  async requireRunning(): Promise<void> {
    if (!(await this.state()).running)
      throw new InputError(t("The pod is stopped."), t("Start it with {command}.", { command: this.command("up") }));
  }

  /** One change to a pod at a time, across processes. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    const lock = await lockFolder(this.folder);
    this.lock = lock;
    try {
      return await work();
    } finally {
      this.lock = undefined;
      await lock.release();
    }
  }

  missing(): InputError {
    const fix = this.adopted ? "Start it with `docker compose up --detach`." : `Start one with ${this.command("up")}.`;
    return new InputError(
      this.name === "default" ? "There is no pod yet." : `There is no pod named ${this.name}.`,
      fix,
    );
  }
}
