import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { labHome, shortHash } from "../../pods/home.js";
import { Pod } from "../../pods/pod.js";

const AGENT = fileURLToPath(new URL("main.js", import.meta.url));
const MAX_SOCKET_PATH = 100;
export const STAYING = "staying";

/** An agent from another build, or on another engine, makes way for a new one. */
export const agentStamp = (): string =>
  JSON.stringify([
    AGENT,
    statSync(AGENT).mtimeMs,
    ...["DOCKER_HOST", "CONTAINER_HOST", "KUBECONFIG"].map((name) => process.env[name]),
  ]);

export function agentSocket(): string {
  const name = `lab-agent-${shortHash(labHome())}`;
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  const inHome = join(labHome(), "agent.sock");
  return Buffer.byteLength(inHome) <= MAX_SOCKET_PATH ? inHome : join(tmpdir(), name);
}

/** Holds a file for each pod that the agent should keep linked. */
export const wishFolder = (): string => join(labHome(), "links");
const wishFile = (pod: Pod): string => join(wishFolder(), basename(pod.folder));

export function wishedNames(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .flatMap((file) => (existsSync(join(folder, file)) ? [readFileSync(join(folder, file), "utf8")] : []))
        .filter(Boolean)
    : [];
}

export const linkedPods = (): Pod[] => wishedNames(wishFolder()).map((name) => new Pod(name));

export function forgetLink(pod: Pod): void {
  rmSync(wishFile(pod), { force: true });
}

/** Has the agent look at the wishes. Resolves to whether one goes on running; one that ends is waited for. */
export async function pokeAgent(): Promise<boolean> {
  const socket = connect(agentSocket()).setTimeout(30_000, () => socket.destroy());
  try {
    await once(socket, "connect");
    socket.write(agentStamp());
    return (await text(socket)) === STAYING;
  } catch {
    return false;
  }
}

/** Makes the pod's own `lab` work. A class's pods, which have no port, are linked by the class server. */
export async function requestLink(pod: Pod): Promise<void> {
  if (pod.record.port === undefined) return;
  mkdirSync(wishFolder(), { recursive: true });
  writeFileSync(wishFile(pod), pod.name);
  if (await pokeAgent()) return;
  const env = { ...process.env, LAB_HOME: labHome() };
  spawn(process.execPath, [AGENT], { detached: true, stdio: "ignore", env, windowsHide: true }).unref();
}

/** With its last pod, the agent ends. */
export async function releaseLinks(pods: Pod[]): Promise<void> {
  pods.forEach(forgetLink);
  await pokeAgent();
}
