// Builds the class server's image, lab-server:local, on the engine that `lab` uses.
import { spawn } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { terminalOn } from "../dist/lab/cli/host.js";
import { baseFor } from "../dist/lab/engines/docker/base-image.js";
import { build, platformOf } from "../dist/lab/engines/docker/build.js";
import { findDocker } from "../dist/lab/engines/docker/discovery.js";
import { reportError } from "../dist/lab/terminal/terminal.js";

const IMAGE = "lab-server:local";
const terminal = terminalOn(process);
const { progress } = terminal;
const context = mkdtempSync(join(tmpdir(), "lab-server-"));
try {
  chmodSync(context, 0o755);
  const shipped = JSON.parse(readFileSync("package.json", "utf8")).files.filter((path) => !path.startsWith("!"));
  for (const path of [...shipped, "package.json", "package-lock.json"])
    cpSync(path, join(context, path), { recursive: true });
  const endpoint = await findDocker();
  // npm calls amd64 x64, and agrees on the other names.
  const cpu = (await platformOf(endpoint.docker)).split("/")[1].replace("amd64", "x64");
  const forImage = ["--os=linux", "--libc=glibc", `--cpu=${cpu}`];
  await execa("npm", ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", ...forImage], { cwd: context });
  // The server runs as a user of its own, whatever umask the files were made under.
  await execa("chmod", ["-R", "a+rX", context]);
  const base = await baseFor(endpoint, progress);
  // Not execa, which drops output that is not read at once.
  const tar = spawn("tar", ["-c", ...readdirSync(context)], { cwd: context, stdio: ["ignore", "pipe", "inherit"] });
  progress.step(`Building the image ${IMAGE}`);
  await build(endpoint, { reference: IMAGE, base, context: tar.stdout, dockerfile: "deploy/Dockerfile" }, progress);
  console.log(IMAGE);
} catch (error) {
  process.exitCode = reportError(error, terminal);
} finally {
  rmSync(context, { recursive: true, force: true });
}
