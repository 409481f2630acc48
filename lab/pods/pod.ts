import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { lock } from "proper-lockfile";
import { codeOf, InputError, SystemError } from "../../common/errors.js";
import { shellWord } from "../../common/shell-word.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import { connect, type EngineChoice } from "../engines/connect.js";
import type { Engine, PodAddress, PodState } from "../engines/engine.js";
import { findExercise } from "./exercises.js";
import { labHome, podIdPrefix, shortHash } from "./home.js";
import { fileProgress, type ProgressStore } from "./progress.js";
import { SnapshotStore } from "./snapshots.js";
import { readStored, writeStored } from "./stored.js";

/** The pod that docker-compose.yml starts. Compose owns its container. */
export const COMPOSE_POD = "compose";
const COMPOSE_CONTAINER = process.env.LAB_COMPOSE_CONTAINER ?? "lab-compose";

export interface PodRecord {
  name: string;
  exercise: string;
  engine: EngineChoice;
  /** Without one, the pod has no network. */
  port?: number;
  /** Steps up to this one were solved by a catch-up. */
  givenThrough: number;
  /** Counts the times that the workspace was replaced. */
  generation?: number;
  /** The stored workspace that a reset or restore has yet to lay. `lab up` finishes the job. */
  pending?: string;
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

export function podNames(): string[] {
  const folder = join(labHome(), "pods");
  const records = existsSync(folder)
    ? readdirSync(folder).map((key) => readStored<PodRecord>(join(folder, key, "pod.json")))
    : [];
  return records.flatMap((record) => (record && !record.purged ? [record.name] : []));
}

/** A pod's name and what the state folder holds for it, whether or not the pod exists. */
export class Pod {
  readonly id: string;
  readonly folder: string;
  readonly snapshots: SnapshotStore;
  readonly progress: ProgressStore;
  private loaded?: { reference: string; exercise: Exercise };

  constructor(
    readonly name: string,
    progress?: ProgressStore,
  ) {
    this.id = this.adopted ? COMPOSE_CONTAINER : `${podIdPrefix()}${keyOf(name)}`;
    this.folder = join(labHome(), "pods", keyOf(name));
    this.snapshots = new SnapshotStore(join(this.folder, "snapshots"));
    this.progress = progress ?? fileProgress(join(this.folder, "progress.json"));
  }

  get adopted(): boolean {
    return this.name === COMPOSE_POD;
  }

  get stored(): PodRecord | undefined {
    return readStored<PodRecord>(join(this.folder, "pod.json"));
  }

  get record(): PodRecord {
    const record = this.stored;
    if (!record) throw this.missing();
    return record;
  }

  get exercise(): Exercise {
    const reference = this.record.exercise;
    if (this.loaded?.reference !== reference) this.loaded = { reference, exercise: findExercise(reference) };
    return this.loaded.exercise;
  }

  get address(): PodAddress {
    return { id: this.id, root: this.exercise.root };
  }

  /** A command line for this pod, as a person would type it. */
  command(words: string): string {
    return `\`lab ${words}${this.name === "default" ? "" : ` --pod ${shellWord(this.name)}`}\``;
  }

  save(record: PodRecord): void {
    writeStored(join(this.folder, "pod.json"), record);
  }

  update(change: Partial<PodRecord>): void {
    this.save({ ...this.record, ...change });
  }

  /** Whether the pod was made anew, or is being, since that time. */
  changedSince(timeMs: number): boolean {
    return this.record.pending !== undefined || statSync(join(this.folder, "pod.json")).mtimeMs >= timeMs;
  }

  engine(): Promise<Engine> {
    return connect(this.record.engine);
  }

  /** Records the pod that Compose started, so that every pod command can use it. */
  async adopt(): Promise<void> {
    const engine: EngineChoice = { name: "docker" };
    const state = await (await connect(engine)).find(this.id);
    if (!state?.root) return;
    this.save({
      givenThrough: 0,
      generation: 1,
      ...this.stored,
      name: this.name,
      engine,
      exercise: posix.basename(state.root),
      port: state.port,
    });
  }

  /** Throws unless the pod is there, with its workspace in order. */
  async state(): Promise<PodState> {
    if (this.record.pending)
      throw new SystemError(
        "The pod is half made: a reset, restore or start was cut short.",
        `Run ${this.command("up")} to finish it. No work is lost.`,
      );
    const state = await (await this.engine()).find(this.id);
    if (!state) throw this.missing();
    return state;
  }

  async requireRunning(): Promise<void> {
    if (!(await this.state()).running)
      throw new InputError("The pod is stopped.", `Start it with ${this.command("up")}.`);
  }

  /** One change to a pod at a time, across processes. A dead holder's lock lapses in seconds. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    mkdirSync(this.folder, { recursive: true });
    const retries = { retries: 1800, minTimeout: 100, maxTimeout: 100 };
    const release = await lock(this.folder, {
      lockfilePath: join(this.folder, "lock"),
      stale: 6000,
      update: 1000,
      retries,
      onCompromised() {},
    }).catch((error) => {
      if (codeOf(error) !== "ELOCKED") throw error;
      throw new SystemError(
        "Another lab command has been working on this pod for three minutes.",
        "Let it finish, or end it, and try again.",
      );
    });
    try {
      return await work();
    } finally {
      // Fails only if the lock lapsed, as when the machine slept.
      await release().catch(() => {});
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
