// Sets up what one tier of the tests needs, then runs it: test.mjs TIER [VITEST'S ARGUMENTS]
import { delimiter, join } from "node:path";
import { run } from "./prepare.mjs";
import { provideDocker, provideTools, runAlongside, TOOLS, works } from "./tools.mjs";

const KUBERNETES = ["kubernetes-server=1.34", "kubernetes-node=1.34", "kubernetes-client=1.34", "etcd", "cni-plugins"];
const NODE_LTS = 26;

/** Each Debian package, and a command that shows it to be there. */
const EVERYDAY_PACKAGES = {
  chromium: ["chromium", "--version"],
  "openssh-client": ["ssh", "-V"],
  openssl: ["openssl", "version"],
};
const ENGINE_PACKAGES = {
  iproute2: ["ip", "-V"],
  // For what conda-forge's Podman lacks: this helper and a signature policy.
  podman: ["test", "-x", "/usr/lib/podman/rootlessport"],
  runc: ["runc", "--version"],
  sudo: ["sudo", "--version"],
  tini: ["tini", "--version"],
  uidmap: ["which", "newuidmap"],
};

const GUEST_PACKAGES = {
  e2fsprogs: ["mke2fs", "-V"],
  mmdebstrap: ["mmdebstrap", "--version"],
  "qemu-system-x86": ["qemu-system-x86_64", "--version"],
};

const runScript = (...script) => runAlongside(process.execPath, script);
const provideNewOpenSsh = () => provideTools("openssh", ["openssh>=10.1"]);

async function provideAptPackages(packages) {
  const missing = Object.keys(packages).filter((name) => !works(...packages[name]));
  if (missing.length === 0) return;
  const { installPackages } = await import("#lab/engines/docker/privileged.js");
  const { terminalOn } = await import("#lab/cli/host.js");
  await installPackages(missing, terminalOn(process).progress);
}

async function provideEverydayTools() {
  await runScript("bin/lab", "setup");
  await provideAptPackages(EVERYDAY_PACKAGES);
}

async function provideEnginesFromConda() {
  if (!works("docker-compose", "version") && !works("docker", "compose", "version"))
    await provideTools("compose", ["docker-compose"]);
  await provideTools("kubernetes", KUBERNETES);
  await provideTools("podman", ["podman=5"]);
  await provideNewOpenSsh();
}

async function provideEngines() {
  // Two rounds, since the engine's set-up holds apt's lock and the server's image needs the engine.
  await Promise.all([provideEverydayTools(), provideEnginesFromConda()]);
  await Promise.all([provideAptPackages(ENGINE_PACKAGES), runScript("scripts/server-image.mjs")]);
  await provideDocker(process.env.LAB_TEST_DOCKER_SUITE ?? "sid");
}

async function provideLts() {
  await provideEverydayTools();
  await provideNewOpenSsh();
  await provideTools(`node-${NODE_LTS}`, [`nodejs=${NODE_LTS}`]);
  process.env.PATH = `${join(TOOLS, `node-${NODE_LTS}`, "bin")}${delimiter}${process.env.PATH}`;
  run("node", ["--version"]);
}

/** The projects are those of vitest.config.ts. */
const TIERS = {
  unit: { projects: ["unit"] },
  main: { projects: ["unit", "e2e"], provide: provideEverydayTools },
  stress: { projects: ["stress"], provide: provideEverydayTools },
  content: { projects: ["content"], provide: provideEverydayTools },
  engines: { projects: ["engines", "restart"], provide: provideEngines },
  guest: { projects: ["guest"], provide: () => provideEverydayTools().then(() => provideAptPackages(GUEST_PACKAGES)) },
  install: { projects: ["install"], provide: provideEverydayTools },
  lts: { projects: ["unit", "lts"], provide: provideLts },
};

const [tier, ...args] = process.argv.slice(2);
const { projects, provide } = TIERS[tier];
await provide?.();
run("node", ["node_modules/vitest/vitest.mjs", "run", ...projects.map((name) => `--project=${name}`), ...args]);
