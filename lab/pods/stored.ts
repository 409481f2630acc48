import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { codeOf, DamagedFile, SystemError } from "../../common/errors.js";

const FORMAT = 1;

const copyOf = (file: string): string => `${file}.copy`;

/** Undefined if the file is missing or damaged. */
function parse<Value>(file: string, key: keyof Value): Value | undefined {
  let stored: (Value & { format?: unknown }) | null;
  try {
    stored = JSON.parse(readFileSync(file, "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
  if (typeof stored?.format === "number" && stored.format > FORMAT) {
    throw new SystemError(
      `${file} has format ${stored.format}, and this version of lab reads format ${FORMAT}.`,
      "Upgrade lab.",
    );
  }
  return stored?.format === FORMAT && stored[key] !== undefined ? stored : undefined;
}

/** Reads one of the state folder's JSON files, or else its copy. Every whole one has `key`. */
export function readStored<Value>(file: string, key: keyof Value, fix = "Run `lab doctor`."): Value | undefined {
  const value = parse<Value>(file, key) ?? parse<Value>(copyOf(file), key);
  if (value !== undefined || !existsSync(file)) return value;
  throw new DamagedFile(`${file} is damaged.`, fix);
}

/** What is not `disposable` is flushed to disk, and has a copy. */
export function writeStored(file: string, value: object, { disposable = false } = {}): void {
  const text = `${JSON.stringify({ format: FORMAT, ...value })}\n`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, text, { mode: 0o600, fsync: !disposable });
  if (!disposable) writeFileAtomic.sync(copyOf(file), text, { mode: 0o600, fsync: false });
}

export function removeStored(file: string): void {
  for (const each of [copyOf(file), file]) rmSync(each, { force: true });
}

/** Whether only the file's copy can be read. */
export function restsOnCopy<Value>(file: string, key: keyof Value): boolean {
  return parse<Value>(file, key) === undefined && parse<Value>(copyOf(file), key) !== undefined;
}
