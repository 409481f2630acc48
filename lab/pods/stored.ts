import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf, SystemError } from "../../common/errors.js";

const FORMAT = 1;

/** Reads one of the state folder's JSON files, each of which states its format. */
export function readStored<Value>(file: string): Value | undefined {
  if (!existsSync(file)) return undefined;
  let stored: Value & { format?: unknown };
  try {
    stored = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    throw new SystemError(
      `${file} is damaged: ${messageOf(error)}.`,
      "Bring it back from a backup, or move it away and run `lab up`.",
    );
  }
  if (stored?.format === FORMAT) return stored;
  throw new SystemError(
    `${file} has format ${stored?.format}, and this version of lab reads format ${FORMAT}.`,
    "Upgrade lab.",
  );
}

export function writeStored(file: string, value: object, { fsync = true } = {}): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, `${JSON.stringify({ format: FORMAT, ...value })}\n`, { mode: 0o600, fsync });
}
