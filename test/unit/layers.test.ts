import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "#support/folders.js";
import { newState } from "#support/state.js";

async function isRefused(file, imported) {
  const folder = folderWith({ [file]: `export { x } from "${imported}";\n` });
  for (const name of ["biome.json", ".gitignore"]) cpSync(join(ROOT, name), join(folder, name));
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const { all } = await execa("node", [biome, "lint", file], { cwd: folder, reject: false, all: true });
  expect(all).toContain("Checked 1 file");
  return all.includes("noRestrictedImports");
}

test.for([
  ["common/a.ts", "../grader/grade.js", true],
  ["grader/kinds/a.ts", "../../lab/engines/engine.js", true],
  ["lab/engines/a.ts", "../pods/pod.js", true],
  ["lab/pods/a.ts", "../app/learner.js", true],
  ["lab/app/class/a.ts", "../../server/log.js", true],
  ["lab/app/a.ts", "dockerode", true],
  ["lab/terminal/a.ts", "../server/log.js", true],
  ["lab/server/link/a.ts", "../../cli/terminal.js", true],
  ["lab/cli/commands/a.ts", "../../pods/lay.js", true],
  ["lab/cli/commands/b.ts", "../../app/reset.js", false],
  ["lab/app/b.ts", "../pods/lay.js", false],
])("the linter on %s importing %s: refused is %s", async ([file, imported, refused]) => {
  expect(await isRefused(file, imported)).toBe(refused);
});

test("no source file knows any one exercise", async () => {
  const names = ["ansmod", "ansplug", "ansrun", "answeb"];
  expect((await newState().json("exercise", "list")).exercises.map(({ name }) => name)).toEqual(names);
  const sources = ["lab", "grader", "common"].flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(ROOT, top, path)),
  );
  const knowing = sources.filter(
    (file) => /\.tsx?$/.test(file) && names.some((name) => readFileSync(file, "utf8").includes(name)),
  );
  expect(knowing).toEqual([]);
});
