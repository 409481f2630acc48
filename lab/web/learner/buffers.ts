import { signal } from "@preact/signals";
import { messageOf } from "../../../common/errors.js";
import { isWithin } from "../../../common/workspace/listing.js";
import type { FileView } from "../../server/http/api.js";
import { isRefused } from "../shared/http.js";
import { FileBuffer } from "./buffer.js";
import { Drafts } from "./drafts.js";

export interface Conflict {
  buffer: FileBuffer;
  theirs: FileView;
}

/** The editor's open files. A file is open twice only while there are two unsaved texts of it, as from two closed tabs. */
export class Buffers {
  readonly all = signal<FileBuffer[]>([]);
  readonly active = signal<FileBuffer>();
  /** A new object each time that the editor should take the focus. */
  readonly target = signal<{ line?: number }>();
  readonly conflict = signal<Conflict>();
  readonly error = signal<string>();
  /** The buffer whose text was just replaced by the pod's. */
  readonly replaced = signal<FileBuffer>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly id: string,
    private readonly drafts: Drafts,
  ) {}

  /** Opens the unsaved texts that no other tab of the browser has open. */
  recover(): Promise<void> {
    return this.inTurn(async () => {
      const claimed = await this.drafts.claim();
      const found = claimed.map(({ slot, draft }) => new FileBuffer(this.id, draft.path, slot, draft));
      const byPath = found.toSorted((left, right) => left.path.value.localeCompare(right.path.value));
      this.all.value = [...this.all.value, ...byPath];
      this.active.value = found[0] ?? this.active.value;
    });
  }

  /** A file that does not exist opens empty, and a save makes it. */
  open(path: string, line?: number): Promise<boolean> {
    return this.attempt(async () => {
      const known = [this.active.value, ...this.all.value].find((buffer) => buffer?.path.value === path);
      if (known) return this.bringUp(known, line);
      const buffer = new FileBuffer(this.id, path, this.drafts.newSlot());
      await buffer.load();
      this.all.value = [...this.all.value, buffer];
      [this.active.value, this.target.value] = [buffer, { line }];
    });
  }

  choose(buffer: FileBuffer): Promise<boolean> {
    return this.attempt(() => this.bringUp(buffer));
  }

  close(buffer: FileBuffer): void {
    this.remove(buffer);
    this.error.value = undefined;
    void this.refresh();
  }

  /** A file that is gone from the pod is made again. */
  save(buffer: FileBuffer, over?: FileView): Promise<boolean> {
    return this.attempt(async () => {
      await this.write(buffer, over);
      if (buffer.inPod.value === "gone") await buffer.save();
    });
  }

  /** For someone who is not looking at the editor. It leaves out files that were moved or deleted, which nobody has asked to make again. */
  saveEdits(buffers?: FileBuffer[]): Promise<boolean> {
    return this.attempt(async () => {
      for (const buffer of (buffers ?? this.all.value).filter(({ dirty }) => dirty.value)) {
        await buffer.refresh();
        if (buffer.dirty.value && buffer.inPod.value !== "gone") await this.write(buffer);
      }
    });
  }

  settleConflict(keep?: "theirs" | "mine"): void {
    const conflict = this.conflict.value;
    [this.conflict.value, this.error.value, this.target.value] = [undefined, undefined, {}];
    if (conflict && keep === "mine") this.save(conflict.buffer, conflict.theirs);
    if (conflict && keep === "theirs") {
      conflict.buffer.adopt(conflict.theirs);
      this.replaced.value = conflict.buffer;
      this.removeSavedTwins();
    }
  }

  /** The others are looked at when their tab is chosen, so that many tabs cost no more requests than one. */
  refresh(): Promise<unknown> {
    return this.inTurn(async () => this.active.value?.refresh().catch(() => {}));
  }

  /** The tabs go along with their files. */
  move(from: string, to: string, work: () => Promise<unknown>): Promise<void> {
    return this.inTurn(async () => {
      await work();
      for (const buffer of this.all.value.filter(({ path }) => isWithin(path.value, from)))
        buffer.follow(to + buffer.path.value.slice(from.length));
    });
  }

  /** After a deletion. */
  closeSavedIn(path: string): void {
    for (const buffer of this.all.value)
      if (isWithin(buffer.path.value, path) && !buffer.dirty.value) this.close(buffer);
  }

  private async bringUp(buffer: FileBuffer, line?: number): Promise<void> {
    // Unsaved text stays within reach while the server is away.
    await buffer.refresh().catch(() => {});
    if (this.all.value.includes(buffer)) [this.active.value, this.target.value] = [buffer, { line }];
  }

  private remove(buffer: FileBuffer): void {
    buffer.discard();
    this.all.value = this.all.value.filter((other) => other !== buffer);
    if (this.active.value === buffer) this.active.value = this.all.value.at(-1);
  }

  private removeSavedTwins(): void {
    for (const buffer of this.all.value) {
      const hasTwin = this.all.value.some((other) => other !== buffer && other.path.value === buffer.path.value);
      if (hasTwin && !buffer.dirty.value && buffer !== this.active.value) this.remove(buffer);
    }
  }

  /** If the file turns out to be gone, it is only marked so. */
  private async write(buffer: FileBuffer, over?: FileView): Promise<void> {
    this.replaced.value = undefined;
    try {
      await buffer.save(over);
    } catch (error) {
      this.active.value = buffer;
      if (!isRefused(error, 409)) throw error;
      const theirs = await buffer.read();
      buffer.inPod.value = theirs ? "changed" : "gone";
      if (!theirs) return;
      this.conflict.value = { buffer, theirs };
      throw error;
    }
  }

  private attempt(work: () => Promise<void>): Promise<boolean> {
    return this.inTurn(async () => {
      this.error.value = await work().then(() => undefined, messageOf);
      return this.error.value === undefined;
    });
  }

  /** One at a time, or a second save would conflict with the first. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.queue.then(work).finally(() => this.removeSavedTwins());
    this.queue = turn.catch(() => {});
    return turn;
  }
}

/** By pod. They outlive an exercise's page, so that its tabs are there when the learner comes back to it. */
const kept = new Map<string, Buffers>();

export const hasUnsaved = (id: string, root: string): boolean => new Drafts(id, root).keys.length > 0;

addEventListener("beforeunload", (event) => {
  if ([...kept.values()].some(({ all }) => all.value.some(({ isAtRisk }) => isAtRisk))) event.preventDefault();
});

export function buffersOf(id: string, root: string): Buffers {
  const buffers = kept.get(id) ?? new Buffers(id, new Drafts(id, root));
  kept.set(id, buffers);
  return buffers;
}
