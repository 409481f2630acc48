import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import Docker from "dockerode";
import { codeOf, messageOf, SystemError } from "../../../common/errors.js";
import { logCalls } from "../call-log.js";
import { EMBEDDED_HOST, isEmbeddedSetUp, startEmbedded } from "./embedded.js";

export interface Endpoint {
  docker: Docker;
  /** In the form of DOCKER_HOST. */
  host: string;
  /** Set where Podman was asked for. */
  podman?: boolean;
}

/** Nothing answered and nothing was asked for by name, so setting an engine up is the fix. */
export class NoEngine extends SystemError {}

const PING_DEADLINE_MS = 15_000;

function readJson(path: string): { currentContext?: string; Endpoints?: { docker?: { Host?: string } } } {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8") || "{}") : {};
}

function currentContext(): { host: string; certificates: string } | undefined {
  const folder = process.env.DOCKER_CONFIG ?? join(homedir(), ".docker");
  const name = process.env.DOCKER_CONTEXT ?? readJson(join(folder, "config.json")).currentContext ?? "default";
  const id = createHash("sha256").update(name).digest("hex");
  const host = readJson(join(folder, "contexts/meta", id, "meta.json")).Endpoints?.docker?.Host;
  return host ? { host, certificates: join(folder, "contexts/tls", id, "docker") } : undefined;
}

function usualHosts(): string[] {
  if (process.platform === "win32") return ["npipe:////./pipe/docker_engine"];
  const inHome = [".docker/run", ".docker/desktop", ".colima/default", ".rd"].map((folder) => join(homedir(), folder));
  const folders = ["/var/run", process.env.XDG_RUNTIME_DIR ?? "/run", ...inHome];
  return folders
    .map((folder) => join(folder, "docker.sock"))
    .filter(existsSync)
    .map((path) => `unix://${path}`);
}

function clientFor(host: string, certificates?: string): Docker {
  const socketPath = /^(?:unix|npipe):\/\/(.+)/.exec(host)?.[1];
  if (socketPath) return new Docker({ socketPath, host: undefined, protocol: "http" });
  // dockerode reads DOCKER_HOST and its TLS variables itself.
  if (host === process.env.DOCKER_HOST) return new Docker();
  const { protocol, hostname, port, username } = new URL(host);
  if (protocol === "ssh:") return new Docker({ protocol: "ssh", host: hostname, port: port || 22, username });
  if (!certificates || !existsSync(certificates)) return new Docker({ protocol: "http", host: hostname, port });
  const [ca, cert, key] = ["ca", "cert", "key"].map((name) => readFileSync(join(certificates, `${name}.pem`)));
  return new Docker({ protocol: "https", host: hostname, port, ca, cert, key });
}

export async function reach(host: string, certificates?: string): Promise<Endpoint> {
  logCalls();
  try {
    const docker = clientFor(host, certificates);
    await (docker.ping as (options: object) => Promise<unknown>)({
      abortSignal: AbortSignal.timeout(PING_DEADLINE_MS),
    });
    return { docker, host };
  } catch (error) {
    if (codeOf(error) === "EACCES") {
      const fix =
        "Join the group that owns that socket (`sudo usermod -aG docker $USER` for Docker's own), and log in again.";
      throw new SystemError(`The engine at ${host} refuses your user.`, fix, { cause: error });
    }
    throw new NoEngine(`The engine at ${host} does not answer (${codeOf(error) ?? messageOf(error)}).`, "Start it.", {
      cause: error,
    });
  }
}

async function reachNamed(source: string, host: string, certificates?: string): Promise<Endpoint> {
  try {
    return await reach(host, certificates);
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
    if (host !== EMBEDDED_HOST || !isEmbeddedSetUp())
      throw new SystemError(error.message, `Start that engine, or change ${source}.`, { cause: error });
    await startEmbedded();
    return reach(host);
  }
}

/** The embedded engine comes before the usual sockets because, once set up, it holds the pods. */
export async function findDocker(): Promise<Endpoint> {
  if (process.env.DOCKER_HOST) return reachNamed("DOCKER_HOST", process.env.DOCKER_HOST);
  const context = currentContext();
  if (context) return reachNamed("the current Docker context", context.host, context.certificates);
  if (isEmbeddedSetUp()) return reachNamed("engines", EMBEDDED_HOST);
  const failures: unknown[] = [];
  for (const host of usualHosts()) {
    try {
      return await reach(host);
    } catch (error) {
      if (!(error instanceof NoEngine)) throw error;
      failures.push(error);
    }
  }
  const reason =
    failures.map(messageOf).join(" ") ||
    "DOCKER_HOST is not set, no Docker context is chosen, and none of the usual sockets exists.";
  throw new NoEngine(
    `No container engine answers. ${reason}`,
    "Start your Docker engine, or run `lab setup` to get one.",
    { cause: failures[0] },
  );
}

function usualPodmanHosts(): string[] {
  return [process.env.XDG_RUNTIME_DIR, "/run"]
    .flatMap((folder) => (folder ? [join(folder, "podman/podman.sock")] : []))
    .filter(existsSync)
    .map((path) => `unix://${path}`);
}

/** Podman is driven through its Docker-compatible API. */
export async function findPodman(): Promise<Endpoint> {
  const named = process.env.CONTAINER_HOST;
  const failures: unknown[] = [];
  for (const host of named ? [named] : usualPodmanHosts()) {
    try {
      return { ...(await reach(host)), podman: true };
    } catch (error) {
      failures.push(error);
    }
  }
  const reason =
    failures.map(messageOf).join(" ") || "CONTAINER_HOST is not set, and none of the usual sockets exists.";
  const start = "Run `systemctl --user start podman.socket`, or keep `podman system service --time=0` running";
  throw new SystemError(
    `Podman cannot be reached. ${reason}`,
    `${start}${named ? ", or change CONTAINER_HOST" : ""}.`,
    { cause: failures[0] },
  );
}
