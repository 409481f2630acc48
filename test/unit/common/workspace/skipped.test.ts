import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import fc from "fast-check";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { listTar, readTar, writeEntries, writeTar } from "#common/workspace/archive.js";
import { Scan } from "#common/workspace/limits.js";
import { selectWork, withoutSkipped } from "#common/workspace/skipped.js";
import { readWork } from "#common/workspace/tar-work.js";
import { digestOf, fileEntry, overlay } from "#common/workspace/workspace.js";
import { loadExercise } from "#grader/exercise/exercise.js";
import { describeLeftOut } from "#lab/pods/left-out.js";
import { chooseWhatFits } from "#lab/pods/what-fits.js";
import { ROOT, scratchFolder } from "#support/folders.js";

const USUAL_RULES = { ignore: [], own: new Set() };
const MB = 1 << 20;
const listingOf = (sizes) => new Map(Object.entries(sizes).map(([path, size]) => [path, { type: "file", size }]));
const many = (count, pathOf, value) => Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), value]));
const skippedIn = (paths, rules = {}) =>
  selectWork(listingOf(Object.fromEntries(paths.map((path) => [path, 1]))), { ...USUAL_RULES, ...rules }).skipped.map(
    ({ path }) => path,
  );

function sourceOf(makeTar) {
  const source = (read) => {
    source.passes += 1;
    return read(makeTar());
  };
  source.passes = 0;
  return source;
}

test.each([
  [["any name/lib/a.py", "any name/pyvenv.cfg"], ["any name"]],
  [["a/target/CACHEDIR.TAG", "a/b"], ["a/target"]],
  [
    ["a/node_modules/b/node_modules/c", "library/__pycache__/a.pyc"],
    ["a/node_modules", "library/__pycache__"],
  ],
  [["pyvenv.cfg", "site.yml", "lib/python3.13/site-packages/a.py"], ["lib/python3.13/site-packages"]],
  [["venv/notes.txt", "node_modules", "a/pyvenv.cfg/b", "my_node_modules/a", ".git/HEAD"], []],
])("among %j, the skipped folders are %j", (paths, skipped) => {
  expect(skippedIn(paths)).toEqual(skipped);
});

test("an exercise lists more by name or by path, and keeps its own whole", () => {
  const paths = ["build/a", "x/build/a", "dist/a", "x/dist/a", "x/y/a", "z/x/y/a"];
  expect(skippedIn(paths, { ignore: ["build", "/dist", "x/y"] })).toEqual(["build", "x/build", "dist", "x/y"]);
  const own = new Set(["env", "library"]);
  expect(skippedIn(["env/pyvenv.cfg", "env/node_modules/a", "library/.cache/a"], { own })).toEqual(["library/.cache"]);
});

test("an environment over the limit, whose marker comes last, takes one pass", async () => {
  const bulk = many(16, (n) => `.venv/lib/${n}.so`, fileEntry(Buffer.alloc(4 * MB)));
  const work = { "+before": fileEntry("a"), "site.yml": fileEntry("b") };
  const source = sourceOf(() =>
    writeTar(overlay(new Map(Object.entries({ ...bulk, ".venv/pyvenv.cfg": fileEntry(""), ...work })))),
  );
  const { workspace, skipped } = await readWork(source, USUAL_RULES);
  expect([...workspace.keys()]).toEqual([".", "+before", "site.yml"]);
  expect(skipped).toEqual([{ path: ".venv", bytes: 64 * MB }]);
  expect(source.passes).toBe(1);
  const interleaved = Object.entries({ ...bulk, ...work, ".venv/pyvenv.cfg": fileEntry("") });
  const again = await readWork(
    sourceOf(() => writeEntries(interleaved)),
    USUAL_RULES,
  );
  expect(digestOf(again.workspace)).toBe(digestOf(workspace));
});

test("the order of a tar's entries makes no difference", async () => {
  const folder = fc.array(fc.constantFrom("a", "b", "node_modules"), { maxLength: 3 });
  const path = fc.tuple(folder, fc.constantFrom("f", "g", "pyvenv.cfg")).map((parts) => parts.flat().join("/"));
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(path), async (paths) => {
      const entries = [...overlay(new Map(paths.map((each) => [each, fileEntry(each)])))];
      const expected = digestOf(withoutSkipped(new Map(entries), USUAL_RULES));
      expect(digestOf((await readWork((read) => read(writeEntries(entries)), USUAL_RULES)).workspace)).toBe(expected);
      const { work } = selectWork(await listTar(writeEntries(entries)), USUAL_RULES);
      expect(digestOf(await readTar(writeEntries(entries), work))).toBe(expected);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("work that is hard-linked into a skipped folder keeps its content", async () => {
  const source = sourceOf(() => {
    const tar = pack();
    tar.entry({ name: "./node_modules/a" }, "text");
    for (const name of ["b", "c"]) tar.entry({ name, type: "link", linkname: "./node_modules/a" });
    tar.finalize();
    return Readable.from(tar, { objectMode: false });
  });
  const { workspace } = await readWork(source, USUAL_RULES);
  expect([...workspace].map(([path, { data }]) => `${path}=${data}`).sort()).toEqual([".=", "b=text", "c=text"]);
});

test.each([
  [{ ...many(15, (n) => `data/${n}`, 3 * MB), "big.bin": 4 * MB }, "over 40 MB (data/ is 45 MB)"],
  [{ ...many(15, (n) => `out/logs/${n}`, 3 * MB), "out/a": MB }, "(out/logs/ is 45 MB)"],
  [{ "out/huge": 50 * MB, "out/a": MB }, "(out/huge is 50 MB)"],
  [{ ...many(15, String, 3 * MB), "out/a": 4 * MB }, "(the files in its top folder are 45 MB)"],
  [{ ...many(30_001, (n) => `junk/${n}`, 0), a: MB }, "over 30,000 files and folders (junk/ has 30,001)"],
])("refusal %# names the largest part", (sizes, words) => {
  expect(() => selectWork(listingOf({ ...sizes, "node_modules/a": 900 * MB }), USUAL_RULES)).toThrow(words);
});

test.each([
  ["30,000 entries", (extra) => many(30_000 + extra, String, fileEntry("")), "over 30,000"],
  ["64 folders", (extra) => ({ [`${"d/".repeat(64 + extra)}file`]: fileEntry("") }), "over 64 folders deep"],
  ["40 MB", (extra) => ({ file: fileEntry(Buffer.alloc(40 * MB + extra)) }), "over 40 MB"],
])(
  "%s are accepted, and one more is refused",
  async (_, entriesWith, words) => {
    const [full, over] = [0, 1].map((extra) => overlay(new Map(Object.entries(entriesWith(extra)))));
    for (const read of [readTar, async (tar) => (await readWork((use) => use(tar), USUAL_RULES)).workspace]) {
      expect((await read(writeTar(full))).size).toBe(full.size);
      await expect(read(writeTar(over))).rejects.toThrow(words);
    }
  },
  60_000,
);

test("what is read past has bounds of its own", () => {
  const scanOf = (count, size) => () => {
    const scan = new Scan();
    for (let n = 0; n < count; n++) scan.add(`node_modules/${n}`, { type: "file", size });
  };
  expect(scanOf(250_000, 0)).not.toThrow();
  expect(scanOf(250_001, 0)).toThrow("over 250,000 files and folders (node_modules/ has at least 250,001)");
  expect(scanOf(2049, MB)).toThrow("over 2,048 MB (node_modules/ is at least 2,049 MB)");
});

test("an exercise's `ignore` is checked, and gives way to what it ships, solves or names", () => {
  const folder = scratchFolder();
  cpSync(`${ROOT}/templates/shell`, folder, { recursive: true });
  for (const path of ["scaffold/node_modules", "solution/1/.cache"]) mkdirSync(`${folder}/${path}`);
  const text = readFileSync(`${folder}/exercise.yaml`, "utf8")
    .replace("work: [causes.sh]", "work: [./env/]")
    .replace("path: count.txt", "path: dist/count.txt");
  const load = (ignore) => {
    writeFileSync(`${folder}/exercise.yaml`, `${text}ignore: ${JSON.stringify(ignore)}\n`);
    return loadExercise(folder);
  };
  const paths = ["node_modules/a", ".cache/a", "env/pyvenv.cfg", "dist/a", "logs/a", "build/a", "app/dist/a"];
  expect(skippedIn(paths, load(["build", "dist", "logs"]).skipRules)).toEqual(["build", "app/dist"]);
  for (const wrong of ["", ".", "/", "../a", "a/../b", "a/", "*.egg-info"])
    expect(() => load([wrong])).toThrow(/exercise.yaml:\d+: `ignore` is not valid/);
});

test("the exercise's files and the learner's few go before junk, even junk that was saved before", () => {
  const junk = many(23_040, (n) => `junk/${n}`, 2048);
  const work = { "filter_plugins/labfilters.py": 3000, "filter_plugins/helper.py": 3000, "notes.txt": 9000 };
  const own = new Set(["filter_plugins", "filter_plugins/labfilters.py"]);
  const listing = listingOf({ ...junk, ...work, "big.iso": 50 * MB });
  const { chosen, leftOut } = chooseWhatFits(listing, own, new Set(Object.keys(junk)));
  expect(Object.keys(work).filter((path) => !chosen.has(path))).toEqual([]);
  expect(describeLeftOut(leftOut)).toBe("2,569 files did not fit: big.iso and 2,568 in junk/.");
});

test("what is chosen fits with the folders above it, and all else is named", () => {
  const listing = listingOf(many(20_000, (n) => `junk/${n}/file`, 1));
  const { chosen, leftOut } = chooseWhatFits(listing, new Set(), new Set());
  expect([chosen.size, leftOut.length]).toEqual([29_999, 5001]);
});
