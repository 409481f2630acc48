// Which engine to use.

import { existsSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { goingOn, messageOf, SystemError } from "../../../common/errors.js";
import { type Address, type Endpoint, NoEngine, reach } from "./client.js";
import { EMBEDDED_HOST, isEmbeddedSetUp, startEmbedded } from "./embedded.js";
import { lacksOurPods, podsLiveOn } from "./residence.js";
import { currentContext } from "./user-config.js";

const socketsAmong = (paths: string[]): string[] => paths.filter(existsSync).map((path) => `unix://${path}`);

function usualHosts(): string[] {
  if (process.platform === "win32") return ["npipe:////./pipe/docker_engine"];
  const inHome = [".docker/run", ".docker/desktop", ".colima/default", ".rd"].map((folder) => join(homedir(), folder));
  const folders = ["/var/run", process.env.XDG_RUNTIME_DIR ?? "/run", ...inHome];
  return socketsAmong(folders.map((folder) => join(folder, "docker.sock")));
}

function usualPodmanHosts(): string[] {
  if (process.platform === "win32") return ["npipe:////./pipe/podman-machine-default"];
  const folders = [process.env.XDG_RUNTIME_DIR, "/run"].filter((folder) => folder !== undefined);
  const ofMacMachine = join(tmpdir(), "podman/podman-machine-default-api.sock");
  return socketsAmong([...folders.map((folder) => join(folder, "podman/podman.sock")), ofMacMachine]);
}

async function reachNamed(source: string, address: Address): Promise<Endpoint> {
  try {
    return await reach(address);
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
    if (address.host !== EMBEDDED_HOST || !isEmbeddedSetUp())
      throw new SystemError(error.message, `Start that engine, or change ${source}.`, { cause: error });
    await startEmbedded();
    return reach(address);
  }
}

const reachEmbedded = (): Promise<Endpoint> => reachNamed("engines", { host: EMBEDDED_HOST });

async function reachOwn(): Promise<Endpoint> {
  const context = currentContext();
  if (context) return reachNamed("the current Docker context", context);
  const failures: unknown[] = [];
  for (const host of usualHosts()) {
    try {
      return await reach({ host });
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
      failures.push(error);
    }
  }
  const reason =
    failures.map(messageOf).join(" ") ||
    "DOCKER_HOST is not set, no Docker context is chosen, and none of the usual sockets exists.";
  const pods = podsLiveOn() === "own" ? " Your pods are on a Docker engine of your own." : "";
  throw new NoEngine(
    `No container engine answers. ${reason}${pods}`,
    "Start your Docker engine, or run `lab setup` to get one.",
    { cause: failures[0] },
  );
}

/** The user's own engine comes first, but pods stay where they were made. */
async function discover(): Promise<Endpoint> {
  const residence = isEmbeddedSetUp() ? podsLiveOn() : "own";
  if (residence) return residence === "own" ? reachOwn() : reachEmbedded();
  const own = await reachOwn().catch(goingOn());
  return own && !(await lacksOurPods(own.docker)) ? own : reachEmbedded();
}

export async function findDocker(): Promise<Endpoint> {
  const host = process.env.DOCKER_HOST;
  return host ? reachNamed("DOCKER_HOST", { host }) : { ...(await discover()), discovered: true };
}

/** Podman is driven through its Docker-compatible API. */
export async function findPodman(): Promise<Endpoint> {
  const named = process.env.CONTAINER_HOST;
  const failures: unknown[] = [];
  for (const host of named ? [named] : usualPodmanHosts()) {
    try {
      return await reach({ host, podman: true });
    } catch (error) {
      failures.push(error);
    }
  }
  const reason =
    failures.map(messageOf).join(" ") || "CONTAINER_HOST is not set, and none of the usual sockets exists.";
  const start =
    process.platform === "linux"
      ? "Run `systemctl --user start podman.socket`, or keep `podman system service --time=0` running"
      : "Run `podman machine start`";
  throw new SystemError(
    `Podman cannot be reached. ${reason}`,
    `${start}${named ? ", or change CONTAINER_HOST" : ""}.`,
    { cause: failures[0] },
  );
}
