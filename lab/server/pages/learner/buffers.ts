import { useEffect, useMemo, useState } from "preact/hooks";
import { isRefused, messageOf } from "../shared/http.js";
import { FileBuffer } from "./buffer.js";

/** The editor's open files. */
export class Buffers {
  all: FileBuffer[] = [];
  active?: FileBuffer;
  /** A new object each time that the editor should take the focus. */
  target?: { line?: number };
  conflict?: FileBuffer;
  error?: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly id: string,
    private readonly onChange: () => void,
    private readonly onSaved: () => void,
  ) {}

  /** A file that does not exist opens empty, and a save makes it. */
  open(path: string, line?: number): Promise<boolean> {
    return this.attempt(async () => {
      const known = this.all.find((buffer) => buffer.path === path);
      const buffer = known ?? new FileBuffer(this.id, path, this.onChange);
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
    this.all = this.all.filter((other) => other !== buffer);
    if (this.active === buffer) this.active = this.all.at(-1);
    this.onChange();
  }

  save(buffer: FileBuffer, how: "save" | "overwrite" = "save"): Promise<boolean> {
    return this.attempt(async () => {
      await buffer[how]().catch((error) => {
        this.active = buffer;
        if (isRefused(error, 409)) this.conflict = buffer;
        throw error;
      });
      this.onSaved();
    });
  }

  async saveAll(): Promise<boolean> {
    for (const buffer of this.all.filter(({ dirty }) => dirty)) if (!(await this.save(buffer))) return false;
    return true;
  }

  settleConflict(keep?: "theirs" | "mine"): void {
    const buffer = this.conflict;
    this.conflict = undefined;
    this.onChange();
    if (buffer && keep === "mine") this.save(buffer, "overwrite");
    if (buffer && keep === "theirs") this.attempt(() => buffer.load());
  }

  refresh(): Promise<unknown> {
    return this.inTurn(async () => this.active?.refresh().catch(() => {}));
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
    this.queue = turn;
    return turn;
  }
}

export function useBuffers(id: string, onSaved: () => void): Buffers {
  const [, setChanges] = useState(0);
  const buffers = useMemo(() => new Buffers(id, () => setChanges((count) => count + 1), onSaved), [id, onSaved]);
  useEffect(() => {
    const warn = (event: Event): void => {
      if (buffers.all.some(({ dirty }) => dirty)) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [buffers]);
  return buffers;
}
