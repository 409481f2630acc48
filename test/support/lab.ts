import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { readArchive } from "#common/workspace/disk.js";
import { digestOf } from "#common/workspace/workspace.js";
import { findDocker } from "#lab/engines/docker/discovery.js";
import { removeNetwork } from "#lab/engines/docker/machine-network.js";
import { podIdPrefix } from "#lab/home.js";
import { releaseAllLinks } from "#lab/server/agent/control.js";
import { Pods } from "#lab/store/pods.js";
import { Snapshots } from "#lab/store/snapshots.js";
import { atEnd } from "./at-end.js";
import { logsExercise } from "./exercises.js";
import { freePort } from "./ports.js";
import { newState } from "./state.js";
import { workspaceOf } from "./workspaces.js";

export const { docker, host: DOCKER_HOST } = await findDocker();

export function sandboxesOf(pid) {
  return docker.listContainers({ all: true, filters: { label: [`lab.sandbox.pid=${pid}`] } });
}

/** The background processes that answer for one state folder. Only Linux tells. */
export function agentPids(home) {
  const read = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, "utf8");
    } catch {
      return "";
    }
  };
  return (existsSync("/proc") ? readdirSync("/proc") : [])
    .filter(
      (pid) => read(pid, "cmdline").includes("agent/main.js") && read(pid, "environ").includes(`LAB_HOME=${home}\0`),
    )
    .map(Number);
}

/** As `newState`, on the engine. Its pods are removed at the end. */
export function newLab(options) {
  const state = newState(options);
  const prefix = podIdPrefix();
  const sshLines = new Map();
  /** Logs in with the OpenSSH client, through the very line that `lab` prints. */
  const startSsh = async (command, { pod = "default", flags = "", ...more } = {}) => {
    if (!sshLines.has(pod)) sshLines.set(pod, (await state.json("status", "--pod", pod)).ssh);
    const line = sshLines.get(pod).replace(/^ssh/, `ssh -F /dev/null -o BatchMode=yes ${flags}`);
    return {
      child: execa("sh", ["-c", `exec ${line} "$@"`, "sh", ...(command ? [command] : [])], { reject: false, ...more }),
    };
  };
  let app: ReturnType<typeof state.openApp>;
  /** `key` is a pod's, of one's own or of the class. */
  const storeOf = (key) => {
    state.enter();
    app ??= state.openApp();
    const { ownDatabase, classDatabase } = app;
    return new Snapshots(
      classDatabase.exists() && new Pods(classDatabase).find(key) ? classDatabase : ownDatabase,
      key,
    );
  };
  const containers = () => docker.listContainers({ all: true, filters: { name: [prefix] } });
  atEnd(async () => {
    state.enter();
    await releaseAllLinks();
    await Promise.all((await containers()).map(({ Id }) => docker.getContainer(Id).remove({ force: true })));
    const networks = await docker.listNetworks({ filters: { name: [prefix] } });
    await Promise.all(networks.map(({ Id }) => removeNetwork(docker, Id)));
    const { Volumes } = await docker.listVolumes({ filters: { name: [prefix] } });
    await Promise.all((Volumes ?? []).map(({ Name }) => docker.getVolume(Name).remove()));
  });
  return {
    ...state,
    prefix,
    containers,
    container: (pod = "default") => docker.getContainer(`${prefix}${pod}`),
    up: async (...args) => state.ok("up", ...args, "--port", String(await freePort())),
    sh: (script, ...flags) => state.ok("exec", ...flags, "--", "bash", "-ec", script),
    startSsh,
    ssh: async (command, more = {}) => (await startSsh(command, { input: "", ...more })).child,
    /** The workspace of each snapshot, newest first. */
    saved: (pod = "default") =>
      Promise.all(
        storeOf(pod)
          .list()
          .map(({ digest }) => storeOf(pod).open(digest)),
      ),
    addSnapshot(files) {
      const workspace = workspaceOf(files);
      const facts = { digest: digestOf(workspace), takenAt: new Date().toISOString(), given: [] };
      return storeOf("default").add(workspace, { ...facts, exercise: "logs", reason: "grade" });
    },
    /** The workspace, as `lab export` gives it. */
    async exported(...flags) {
      const file = join(state.home, "exported.tar.gz");
      await state.ok("export", file, "--yes", ...flags);
      return readArchive(file);
    },
  };
}

/** A person's own pod, running. */
export async function newPod(exercise = logsExercise()) {
  const lab = newLab();
  await lab.up(exercise);
  return { ...lab, exercise };
}
