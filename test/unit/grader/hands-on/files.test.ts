import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTar, writeTar } from "#common/workspace/archive.js";
import { Allowance, LIMITS, OverLimit } from "#common/workspace/limits.js";
import { fileEntry } from "#common/workspace/workspace.js";
import { chooseFiles, MAX_FILE_BYTES } from "#grader/hands-on/files.js";

const MB = 1 << 20;
const rights = { mode: 0o755, uid: 0, gid: 0, mtime: 0 };

/** As a machine lists them: with every folder above. */
function survey(sizes) {
  const found = new Map();
  for (const [path, size] of Object.entries(sizes)) {
    found.set(path, { ...rights, path, size, type: "file" });
    for (let folder = posix.dirname(path); folder !== "/"; folder = posix.dirname(folder))
      found.set(folder, { ...rights, path: folder, size: 4096, type: "directory" });
  }
  return [...found.values()];
}

const filesIn = (chosen) => chosen.filter(({ type }) => type === "file");
const pathsOf = (files) => files.map(({ path }) => path).sort();

test("what a person wrote is kept before what a package brought, and the small before the large", () => {
  const files = survey({
    "/usr/bin/small": 9 * MB,
    "/usr/local/bin/own": 15 * MB,
    "/srv/data": 16 * MB,
    "/srv/huge": 16 * MB + 1,
    "/usr/lib/big": 10 * MB,
  });
  expect(pathsOf(filesIn(chooseFiles("web1", files, new Allowance())))).toEqual([
    "/srv/data",
    "/usr/bin/small",
    "/usr/local/bin/own",
  ]);
});

test("a listing that puts a file below a file or a link keeps nothing there", () => {
  const files = [
    { ...rights, path: "/etc", size: 1, type: "symlink" },
    { ...rights, path: "/etc/passwd", size: 1, type: "file" },
    { ...rights, path: "/no/folder", size: 1, type: "file" },
  ];
  expect(pathsOf(chooseFiles("web1", files, new Allowance()))).toEqual(["/etc"]);
});

test("all that fits is kept, each file with its folders, whatever the order of the listing", () => {
  const path = fc
    .tuple(fc.array(fc.constantFrom("usr", "etc", "local"), { maxLength: 3 }), fc.nat(5))
    .map(([folders, name]) => ["", ...folders, name].join("/"));
  const machine = fc
    .dictionary(
      path,
      fc.integer({ min: 0, max: 20 }).map((size) => size * MB),
    )
    .map(survey);
  const property = fc.property(machine, (files) => {
    const chosen = chooseFiles("web1", files, new Allowance());
    const bytes = filesIn(chosen).reduce((sum, { size }) => sum + size, 0);
    expect(bytes).toBeLessThanOrEqual(LIMITS.bytes);
    expect(new Set(chosen).size).toBe(chosen.length);
    for (const { path } of chosen) expect(["/", ...pathsOf(chosen)]).toContain(posix.dirname(path));
    for (const { size } of filesIn(files).filter((file) => !chosen.includes(file)))
      expect(size > MAX_FILE_BYTES || bytes + size > LIMITS.bytes).toBe(true);
    expect(pathsOf(chooseFiles("web1", files.toReversed(), new Allowance()))).toEqual(pathsOf(chosen));
  });
  fc.assert(property, { seed: 1 });
});

test("an archive holds a full workspace beside full machines, but no machine that is over the limit", async () => {
  const file = (size) => fileEntry(Buffer.alloc(size));
  const full = new Map([
    ["work", file(LIMITS.bytes)],
    [".lab-state/answers.json", file(1)],
    [".lab-state/machines/web1/big", file(LIMITS.bytes)],
    [".lab-state/machines/web2.json", file(1)],
  ]);
  expect([...(await readTar(writeTar(full))).keys()]).toEqual(expect.arrayContaining([...full.keys()]));
  await expect(readTar(writeTar(full.set(".lab-state/machines/web1.json", file(1))))).rejects.toThrow(OverLimit);
});
