import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "lab-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
for (const name of ["biome.json", ".gitignore"]) cpSync(join(import.meta.dirname, "../..", name), join(folder, name));

async function isRefused(file, imported) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), `export { x } from "${imported}";\n`);
  const biome = join(import.meta.dirname, "../../node_modules/@biomejs/biome/bin/biome");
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
