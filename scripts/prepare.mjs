// Installs the dependencies if needed, and builds. Uses nothing but Node itself.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

export function run(program, args, env = {}) {
  const shell = process.platform === "win32" && program === "npm";
  const { status } = spawnSync(program, args, { stdio: "inherit", shell, env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

const COMPILER = "node_modules/typescript/bin/tsc";
const installedAt = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (!existsSync(COMPILER) || installedAt < statSync("package-lock.json").mtimeMs) {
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
rmSync("dist", { recursive: true, force: true });
run(process.execPath, [COMPILER]);
chmodSync("dist/lab/cli/main.js", 0o755);
