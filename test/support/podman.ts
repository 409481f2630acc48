// Starts a throwaway Podman for the tests, apart from any that the machine has. Needs root.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { POD_IMAGE, saveImage } from "./images.js";

const execute = promisify(execFile);

// CI machines have no systemd.
const settingsIn = (folder) => `
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
exit_command_delay = 5
runtime = "runc"
tmp_dir = "${folder}/tmp"
[network]
network_config_dir = "${folder}/networks"
`;

const NO_REGISTRY = '[[registry]]\nlocation = "docker.io"\nblocked = true\n';

async function isInUse(folder) {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const commands = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "")));
  return commands.some((command) => command.includes(join(folder, "root")));
}

export async function startPodman() {
  // Not TMPDIR, because Podman refuses a runroot of more than 50 characters.
  const folder = mkdtempSync("/tmp/lab-podman-");
  const socket = join(folder, "podman.sock");
  const host = `unix://${socket}`;
  const { CONTAINER_HOST, CONTAINER_CONNECTION, ...inherited } = process.env;
  const env = {
    ...inherited,
    CONTAINERS_CONF: join(folder, "containers.conf"),
    CONTAINERS_REGISTRIES_CONF: join(folder, "registries.conf"),
  };
  writeFileSync(env.CONTAINERS_CONF, settingsIn(folder));
  writeFileSync(env.CONTAINERS_REGISTRIES_CONF, NO_REGISTRY);
  const store = ["--root", join(folder, "root"), "--runroot", join(folder, "run")];
  const podman = (...args) => execute("podman", [...store, ...args], { env });

  let service: ChildProcess | undefined;
  let ended: Promise<unknown> | undefined;
  async function stop() {
    await podman("rm", "--all", "--force", "--time=0").catch(() => {});
    service?.kill();
    await ended;
    // Each exec leaves a monitor, which cleans up after `exit_command_delay` and would make the folder again.
    for (let attempt = 0; attempt < 75 && (await isInUse(folder)); attempt++) await sleep(200);
    // The overlay driver mounts its folder onto itself.
    const overlay = join(folder, "root/overlay");
    if (readFileSync("/proc/mounts", "utf8").includes(` ${overlay} `)) await execute("umount", ["--lazy", overlay]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    await podman("load", "--quiet", "--input", await saveImage(POD_IMAGE, folder));
    const log = join(folder, "service.log");
    service = spawn("podman", [...store, "system", "service", "--time=0", host], {
      env,
      stdio: ["ignore", "ignore", openSync(log, "w")],
    });
    ended = once(service, "exit").catch(() => {});
    for (let attempt = 0; !existsSync(socket); attempt++) {
      if (service.exitCode !== null || attempt > 400) throw new Error(`Podman did not start:\n${readFileSync(log)}`);
      await sleep(50);
    }
    return { host, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
