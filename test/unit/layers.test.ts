import { cpSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "#support/folders.js";
import { newState } from "#support/state.js";

/** From the top. A layer may import those below it, and those of its own line. */
const LAYERS = [
  ["lab/cli"],
  ["lab/server"],
  ["lab/terminal"],
  ["lab/lti", "lab/similarity", "lab/backup", "lab/doctor"],
  ["lab/course"],
  ["lab/publishing"],
  ["lab/grading"],
  ["lab/workspace"],
  ["lab/people"],
  ["lab/model"],
  ["lab/runtime"],
  ["lab/store"],
  ["lab/exercises"],
  ["lab/pods"],
  ["lab/engines"],
  ["lab/scoring"],
  ["grader"],
  ["common"],
];
const FOLDERS = LAYERS.flat();
const depthOf = (folder) => LAYERS.findIndex((line) => line.includes(folder));

/** Those of these files that break the linter's rule. */
async function refusedBy(rule, files) {
  const folder = folderWith(files);
  for (const name of ["biome.json", ".gitignore"]) cpSync(join(ROOT, name), join(folder, name));
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--reporter=github", "--max-diagnostics=none", "."];
  const { stdout } = await execa("node", args, { cwd: folder, reject: false });
  const findings = stdout.split("\n").filter((line) => line.includes(rule));
  return Object.keys(files).filter((file) => findings.some((line) => line.includes(`${file},`)));
}

/** Each pair is a folder and what a file in it imports. Resolves to those that are refused. */
async function refusedImports(pairs) {
  const specifier = (from, to) => (to.endsWith(".js") ? relative(from, to) : to);
  const files = pairs.map(([from, to], index) => [
    `${from}/${index}.ts`,
    `export { x } from "${specifier(from, to)}";`,
  ]);
  const refused = await refusedBy("noRestrictedImports", Object.fromEntries(files));
  return pairs.filter((_, index) => refused.includes(files[index][0]));
}

test("every folder of lab/ is a layer, but for the pages", () => {
  const folders = readdirSync(join(ROOT, "lab"), { withFileTypes: true }).filter((each) => each.isDirectory());
  expect(folders.map(({ name }) => `lab/${name}`).filter((each) => !FOLDERS.includes(each))).toEqual(["lab/web"]);
});

test("the linter refuses each import that runs upward, and no other", async () => {
  const pairs = FOLDERS.flatMap((from) => FOLDERS.filter((to) => to !== from).map((to) => [from, `${to}/a.js`]));
  expect(await refusedImports(pairs)).toEqual(pairs.filter(([from, to]) => depthOf(dirname(to)) < depthOf(from)));
});

test("only the engines import an engine's client, and nothing imports the pages", async () => {
  const pairs = FOLDERS.flatMap((from) =>
    ["dockerode", "@kubernetes/client-node", "lab/web/a.js"].map((to) => [from, to]),
  );
  expect(await refusedImports(pairs)).toEqual(
    pairs.filter(([from, to]) => from !== "lab/engines" || to.includes("web")),
  );
});

test("an entry point calls a use case, and changes nothing itself", async () => {
  const inner = ["lab/workspace/replace.js", "lab/workspace/container.js", "lab/store/ledger.js", "grader/grade.js"];
  const from = (files) =>
    ["lab/cli/commands", "lab/server/http", "lab/terminal"].flatMap((each) => files.map((file) => [each, file]));
  expect(await refusedImports(from([...inner, "lab/workspace/reset.js"]))).toEqual(from(inner));
});

test("the linter refuses an import cycle, also one of types alone", async () => {
  const using = (name, other) =>
    `import type { ${other} } from "./${other}.js";\nexport type ${name} = { next: ${other} };\n`;
  const cycle = { "lab/model/A.ts": using("A", "B"), "lab/model/B.ts": using("B", "A") };
  expect(await refusedBy("noImportCycles", { ...cycle, "lab/model/C.ts": using("C", "A") })).toEqual(
    Object.keys(cycle),
  );
});

test("the pages take types and pure helpers from lab/, and none of the server's code", async () => {
  const { metafile } = await build({
    entryPoints: ["learner", "board", "join", "lti", "preview"].map((page) => `lab/web/${page}/main.tsx`),
    absWorkingDir: ROOT,
    bundle: true,
    packages: "external",
    loader: { ".css": "empty" },
    format: "esm",
    outdir: "unwritten",
    write: false,
    metafile: true,
  });
  const files = Object.keys(metafile.inputs);
  expect(files).toContain("lab/web/board/main.tsx");
  expect(files.filter((file) => /^lab\/(cli|server|terminal|model|runtime|store|pods|engines)\//.test(file))).toEqual(
    [],
  );
});

test("no source file knows any one exercise", async () => {
  const names = ["ansmod", "ansplug", "ansrun", "answeb", "linfix"];
  expect((await newState().json("exercise", "list")).exercises.map(({ name }) => name)).toEqual(names);
  const sources = ["lab", "grader", "common"].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(ROOT, top, path)),
  );
  const knowing = sources.filter(
    (file) => /\.tsx?$/.test(file) && names.some((name) => readFileSync(file, "utf8").includes(name)),
  );
  expect(knowing).toEqual([]);
});
