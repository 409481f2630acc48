// Sets up all that the tests need, then runs them. Arguments go to Vitest, but for --all-engines,
// which also starts a throwaway Kubernetes, Podman and current Docker, and needs root.
import { spawnSync } from "node:child_process";
import "./prepare.mjs";
import { provideDocker, provideTools, runAlongside, works } from "./tools.mjs";

const KUBERNETES = ["kubernetes-server=1.34", "kubernetes-node=1.34", "kubernetes-client=1.34", "etcd", "cni-plugins"];
const args = process.argv.slice(2);
const allEngines = args.includes("--all-engines");
const runScript = (...script) => runAlongside(process.execPath, script);

async function provideCondaTools() {
  if (!works("docker-compose", "version") && !works("docker", "compose", "version"))
    await provideTools("compose", ["docker-compose"]);
  if (!allEngines) return;
  await provideTools("kubernetes", KUBERNETES);
  await provideTools("podman", ["podman=5"]);
  await provideTools("openssh", ["openssh>=10.1"]);
}

async function provideAptPackages() {
  const { installPackages } = await import("../dist/lab/engines/docker/privileged.js");
  const { terminalOn } = await import("../dist/lab/cli/terminal.js");
  const programs = {
    chromium: ["chromium", "--version"],
    "openssh-client": ["ssh", "-V"],
    openssl: ["openssl", "version"],
    iproute2: ["ip", "-V"],
    ...(allEngines && {
      // For what conda-forge's Podman, which is on the PATH by now, lacks: this helper and a signature policy.
      podman: ["test", "-x", "/usr/lib/podman/rootlessport"],
      runc: ["runc", "--version"],
      sudo: ["sudo", "--version"],
      tini: ["tini", "--version"],
      uidmap: ["which", "newuidmap"],
    }),
  };
  const missing = Object.keys(programs).filter((name) => !works(...programs[name]));
  if (missing.length > 0) await installPackages(missing, terminalOn(process).progress);
}

// Two rounds, since the engine's set-up holds apt's lock and the server's image needs the engine.
await Promise.all([runScript("bin/lab", "setup"), provideCondaTools()]);
await Promise.all([provideAptPackages(), allEngines && runScript("scripts/server-image.mjs")]);
if (allEngines) await provideDocker(process.env.LAB_TEST_DOCKER_SUITE ?? "sid");
if (allEngines) process.env.LAB_TEST_ALL_ENGINES = "1";
const vitest = ["node_modules/vitest/vitest.mjs", "run", ...args.filter((arg) => arg !== "--all-engines")];
process.exitCode = spawnSync(process.execPath, vitest, { stdio: "inherit" }).status ?? 1;
