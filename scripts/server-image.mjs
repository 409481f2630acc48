// Builds the class server's image, lab-server:local, on the engine that `lab` uses.
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { hostTerminal } from "../dist/lab/cli/terminal.js";
import { findDocker } from "../dist/lab/engines/docker/discovery.js";
import { baseFor } from "../dist/lab/engines/docker/image.js";
import { followJob } from "../dist/lab/engines/docker/job.js";
import { reportError } from "../dist/lab/terminal/terminal.js";

const IMAGE = "lab-server:local";
const { progress } = hostTerminal;
const context = mkdtempSync(join(tmpdir(), "lab-server-"));
try {
  chmodSync(context, 0o755);
  const shipped = JSON.parse(readFileSync("package.json", "utf8")).files.filter((path) => !path.startsWith("!"));
  for (const path of [...shipped, "package.json", "package-lock.json"])
    cpSync(path, join(context, path), { recursive: true });
  await execa("npm", ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--os=linux", "--libc=glibc"], {
    cwd: context,
  });
  // The server runs as a user of its own, whatever umask the files were made under.
  await execa("chmod", ["-R", "a+rX", context]);
  const endpoint = await findDocker();
  const options = {
    t: IMAGE,
    dockerfile: "deploy/Dockerfile",
    networkmode: "host",
    forcerm: true,
    buildargs: { BASE_IMAGE: await baseFor(endpoint, progress) },
  };
  const tar = execa("tar", ["-c", ...readdirSync(context)], { cwd: context, buffer: false });
  await followJob(
    endpoint.docker,
    await endpoint.docker.buildImage(tar.stdout, options),
    progress,
    "build the server's image",
  );
  console.log(IMAGE);
} catch (error) {
  process.exitCode = reportError(error, hostTerminal);
} finally {
  rmSync(context, { recursive: true, force: true });
}
