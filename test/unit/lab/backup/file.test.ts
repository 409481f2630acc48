import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { InputError } from "#common/errors.js";
import { isCarried, packBackup, unpackBackup } from "#lab/backup/file.js";
import { scratchFolder } from "#support/folders.js";

const folder = scratchFolder();
const ARCHIVE = `${"a".repeat(64)}.tar.gz`;
const FILES = {
  "class.db": "the database ".repeat(200),
  gateway_key: "a key",
  [`pods/ann/snapshots/${ARCHIVE}`]: "some work",
};
let whole: Buffer;

beforeAll(async () => {
  for (const [path, text] of Object.entries({ ...FILES, "own.db": "not the class's" })) {
    mkdirSync(dirname(join(folder, "stage", path)), { recursive: true });
    writeFileSync(join(folder, "stage", path), text);
  }
  const facts = { id: "00000000-0000-4000-8000-000000000000", takenAt: "2027-04-05T09:00:00.000Z", omissions: [] };
  whole = await buffer(packBackup(join(folder, "stage"), facts));
});

async function unpack(bytes: Buffer): Promise<Record<string, string>> {
  const [file, target] = [join(folder, "backup"), mkdtempSync(join(folder, "unpacked-"))];
  writeFileSync(file, bytes);
  await unpackBackup(file, target, () => {});
  return Object.fromEntries(Object.keys(FILES).map((path) => [path, readFileSync(join(target, path), "utf8")]));
}

test("a backup reads back as it was written, and is refused wherever it is cut", async () => {
  expect(await unpack(whole)).toEqual(FILES);
  const cut = fc.asyncProperty(fc.nat(whole.length - 1), async (length) => {
    await expect(unpack(whole.subarray(0, length))).rejects.toBeInstanceOf(InputError);
  });
  await fc.assert(cut, { seed: 1, numRuns: 40 });
});

test("a changed bit is refused, unless it changes no content", async () => {
  const flipped = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(7), async (at, bit) => {
    const bytes = Buffer.from(whole);
    bytes[at] ^= 1 << bit;
    const result = await unpack(bytes).catch((error) => error);
    if (!(result instanceof InputError)) expect(result).toEqual(FILES);
  });
  await fc.assert(flipped, { seed: 1, numRuns: 40 });
});

test("no path that a backup may hold leaves the state folder", () => {
  const part = fc.constantFrom(
    "pods",
    "ann",
    "snapshots",
    "pods/ann",
    ARCHIVE,
    "class.db",
    "..",
    ".",
    "",
    "..\\..",
    "C:",
  );
  const paths = fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));
  const carried = fc.sample(paths, { seed: 1, numRuns: 20_000 }).filter(isCarried);
  expect(carried).toContain(`pods/ann/snapshots/${ARCHIVE}`);
  expect(carried.filter((path) => posix.normalize(path) !== path || /^\/|\.\.|[\\:]/.test(path))).toEqual([]);
});
