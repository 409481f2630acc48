import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Allowance, LIMITS } from "#common/workspace/limits.js";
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

test("machines share the limits, each file comes with its folders, and the order of a listing changes nothing", () => {
  const path = fc
    .tuple(fc.array(fc.constantFrom("usr", "etc", "local"), { maxLength: 3 }), fc.nat(5))
    .map(([folders, name]) => ["", ...folders, name].join("/"));
  const machine = fc
    .dictionary(
      path,
      fc.integer({ min: 0, max: 20 }).map((size) => size * MB),
    )
    .map(survey);
  const choose = (machines) => {
    const room = new Allowance();
    return machines.map((files, index) => chooseFiles(`web${index}`, files, room));
  };
  const property = fc.property(fc.array(machine, { maxLength: 3 }), (machines) => {
    const chosen = choose(machines);
    const bytes = filesIn(chosen.flat()).reduce((sum, { size }) => sum + size, 0);
    expect(bytes).toBeLessThanOrEqual(LIMITS.bytes);
    for (const [index, files] of chosen.entries()) {
      expect(new Set(files).size).toBe(files.length);
      for (const { path } of files) expect(["/", ...pathsOf(files)]).toContain(posix.dirname(path));
      for (const { size } of filesIn(machines[index]).filter((file) => !files.includes(file)))
        expect(size > MAX_FILE_BYTES || bytes + size > LIMITS.bytes).toBe(true);
    }
    expect(choose(machines.map((files) => files.toReversed())).map(pathsOf)).toEqual(chosen.map(pathsOf));
  });
  fc.assert(property, { seed: 1 });
});
