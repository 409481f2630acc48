import { InputError } from "../errors.js";
import { oneLine, shorten } from "../text.js";
import { encodeName } from "./names.js";

export const LIMITS = { bytes: 40 << 20, entries: 30_000, depth: 64, pathBytes: 2048 };

export class OverLimit extends InputError {}

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MB`;

/** Counts a workspace as it is read, and refuses before the bytes past a limit are fetched. */
export class Allowance {
  private bytes = 0;
  private entries = 0;
  private largest = { path: "", bytes: 0 };

  /** Why the entry would not fit, if it would not. */
  refusal(path: string, bytes: number): string | undefined {
    const named = (name: string): string => shorten(oneLine(name), 120);
    if (path.split("/").length > LIMITS.depth || encodeName(path).length > LIMITS.pathBytes) {
      return `${named(path)} is over ${LIMITS.depth} folders deep or ${LIMITS.pathBytes} bytes long`;
    }
    if (this.entries >= LIMITS.entries) {
      return `it has over ${LIMITS.entries.toLocaleString("en")} files (counting stopped at ${named(path)})`;
    }
    if (this.bytes + bytes <= LIMITS.bytes) return undefined;
    const largest = bytes > this.largest.bytes ? { path, bytes } : this.largest;
    return `it holds over ${megabytes(LIMITS.bytes)} (${named(largest.path)} is ${megabytes(largest.bytes)})`;
  }

  take(path: string, bytes: number): void {
    const refusal = this.refusal(path, bytes);
    if (refusal) {
      throw new OverLimit(
        `The workspace is too large: ${refusal}.`,
        "Delete what you do not need, or move it out of the workspace.",
      );
    }
    this.entries += 1;
    this.bytes += bytes;
    if (bytes > this.largest.bytes) this.largest = { path, bytes };
  }
}
