import { messageOf } from "../../../common/errors.js";
import { isWithin } from "../../../common/workspace/listing.js";
import type { FileView } from "../../server/http/api.js";
import { useCounter } from "../shared/hooks.js";
import { isRefused } from "../shared/http.js";
import { FileBuffer } from "./buffer.js";
import { Drafts } from "./drafts.js";

export interface Conflict {
  buffer: FileBuffer;
  theirs: FileView;
}

/** The editor's open files. */
export class Buffers {
  all: FileBuffer[];
  active?: FileBuffer;
  /** A new object each time that the editor should take the focus. */
  target?: { line?: number };
  conflict?: Conflict;
  error?: string;
  /** The buffer whose text was just replaced by the pod's. */
  replaced?: FileBuffer;
  private queue: Promise<unknown> = Promise.resolve();

  /** Those of the page that shows them now. */
  listeners?: { onChange(): void; onSaved(): void };
  private readonly onChange = (): void => this.listeners?.onChange();

  constructor(
    private readonly id: string,
    private readonly drafts: Drafts,
  ) {
    this.all = drafts.paths.sort().map((path) => new FileBuffer(id, path, drafts, this.onChange, drafts.get(path)));
    [this.active] = this.all;
  }

  /** A file that does not exist opens empty, and a save makes it. */
  open(path: string, line?: number): Promise<boolean> {
    return this.attempt(async () => {
      const known = this.all.find((buffer) => buffer.path === path);
      const buffer = known ?? new FileBuffer(this.id, path, this.drafts, this.onChange);
      // Unsaved text stays within reach while the server is away.
      if (known) await known.refresh().catch(() => {});
      else {
        await buffer.load();
        this.all.push(buffer);
      }
      this.active = buffer;
      this.target = { line };
    });
  }

  close(buffer: FileBuffer): void {
    if (buffer.dirty) this.drafts.drop(buffer.path);
    this.all = this.all.filter((other) => other !== buffer);
    if (this.active === buffer) this.active = this.all.at(-1);
    this.error = undefined;
    void this.refresh();
    this.onChange();
  }

  /** A file that is gone from the pod is made again. */
  save(buffer: FileBuffer, over?: FileView): Promise<boolean> {
    return this.attempt(() => this.write(buffer, over));
  }

  /** Before a check. It leaves out files that were moved or deleted, which nobody has asked to make again. */
  saveAll(): Promise<boolean> {
    return this.attempt(async () => {
      for (const buffer of this.all.filter(({ dirty }) => dirty)) {
        await buffer.refresh();
        if (buffer.dirty && buffer.inPod !== "gone") await this.write(buffer);
      }
    });
  }

  settleConflict(keep?: "theirs" | "mine"): void {
    const { conflict } = this;
    [this.conflict, this.error, this.target] = [undefined, undefined, {}];
    if (conflict && keep === "mine") this.save(conflict.buffer, conflict.theirs);
    if (conflict && keep === "theirs") {
      conflict.buffer.adopt(conflict.theirs);
      this.replaced = conflict.buffer;
    }
    this.onChange();
  }

  /** The others are looked at when their tab is chosen, so that many tabs cost no more requests than one. */
  refresh(): Promise<unknown> {
    return this.inTurn(async () => this.active?.refresh().catch(() => {}));
  }

  clearError(): void {
    this.error = undefined;
    this.onChange();
  }

  /** The tabs go along with their files. Unsaved text keeps its tab, so nothing is moved onto one. */
  move(from: string, to: string, work: () => Promise<unknown>): Promise<void> {
    return this.inTurn(async () => {
      await work();
      for (const buffer of this.all.filter(({ path }) => isWithin(path, from))) {
        const path = to + buffer.path.slice(from.length);
        const other = this.all.find((each) => each.path === path);
        if (other && !other.dirty) this.close(other);
        if (!other?.dirty) buffer.follow(path);
      }
    });
  }

  /** After a deletion. */
  closeSavedIn(path: string): void {
    for (const buffer of this.all) if (isWithin(buffer.path, path) && !buffer.dirty) this.close(buffer);
  }

  private async write(buffer: FileBuffer, over?: FileView): Promise<void> {
    this.replaced = undefined;
    try {
      await buffer.save(over);
    } catch (error) {
      this.active = buffer;
      if (!isRefused(error, 409)) throw error;
      const theirs = await buffer.read();
      buffer.inPod = theirs ? "changed" : "gone";
      if (theirs) this.conflict = { buffer, theirs };
      else await buffer.save();
      if (theirs) throw error;
    }
    this.listeners?.onSaved();
  }

  private attempt(work: () => Promise<void>): Promise<boolean> {
    return this.inTurn(async () => {
      this.error = await work().then(() => undefined, messageOf);
      return this.error === undefined;
    });
  }

  /** One at a time, or a second save would conflict with the first. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.queue.then(work).finally(this.onChange);
    this.queue = turn.catch(() => {});
    return turn;
  }
}

/** By pod. They outlive an exercise's page, so that its tabs are there when the learner comes back to it. */
const kept = new Map<string, Buffers>();

export const hasUnsaved = (id: string, root: string): boolean => new Drafts(id, root).paths.length > 0;

addEventListener("beforeunload", (event) => {
  if ([...kept.values()].some(({ all }) => all.some(({ isAtRisk }) => isAtRisk))) event.preventDefault();
});

export function useBuffers(id: string, root: string, onSaved: () => void): Buffers {
  const [, redraw] = useCounter();
  const buffers = kept.get(id) ?? new Buffers(id, new Drafts(id, root));
  kept.set(id, buffers);
  buffers.listeners = { onChange: redraw, onSaved };
  return buffers;
}
