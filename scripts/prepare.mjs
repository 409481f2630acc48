// Installs the dependencies and builds, each if needed. Uses nothing but Node itself.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

export function run(program, args, env = {}) {
  const shell = process.platform === "win32" && program === "npm";
  const { status } = spawnSync(program, args, { stdio: "inherit", shell, env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

// To prepare a git URL, `npm install --global` runs itself again in a temporary clone, and that run
// leaves a link to the clone where the package is about to be unpacked. package.json bundles one
// dependency, which makes npm hold the others back until this has put a folder there again.
if (process.env.npm_config_global === "true" && basename(process.cwd()).startsWith("git-clone")) {
  const target = join(
    process.env.npm_config_global_prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules/lab-grader",
  );
  if (lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) {
    rmSync(target);
    mkdirSync(target);
  }
}

const COMPILER = "node_modules/typescript/bin/tsc";
const INSTALLED = "node_modules/.package-lock.json";
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (!existsSync(COMPILER) || changedAt(INSTALLED) < changedAt("package-lock.json")) {
  // No dependency needs its install script. The last flags undo what `npm install --global` passes down.
  run("npm", [
    "ci",
    "--ignore-scripts",
    "--include=dev",
    "--no-audit",
    "--no-fund",
    "--global=false",
    "--prefix=.",
    "--dry-run=false",
  ]);
}

const within = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((path) => join(folder, path))];
const sources = [...["common", "grader", "lab", "scripts"].flatMap(within), "tsconfig.json", INSTALLED];
// Written last, so that a build which was cut short is made again.
const BUILT = "dist/pages/LICENSES.txt";
if (sources.some((path) => changedAt(path) >= changedAt(BUILT))) {
  rmSync("dist", { recursive: true, force: true });
  run(process.execPath, [COMPILER]);
  chmodSync("dist/lab/cli/main.js", 0o755);
  run(process.execPath, ["scripts/build-pages.mjs"]);
}
