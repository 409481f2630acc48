import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Learner } from "../../app/learner.js";
import { labHome, shortHash } from "../../pods/home.js";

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
export const linksFolder = (): string => join(labHome(), "links");
const linkFile = ({ pod }: Learner): string => join(linksFolder(), pod.key);

export function linkedNames(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .flatMap((file) => (existsSync(join(folder, file)) ? [readFileSync(join(folder, file), "utf8")] : []))
        .filter(Boolean)
    : [];
}

export function forgetLink(learner: Learner): void {
  rmSync(linkFile(learner), { force: true });
}

/** Has the agent look at that folder. Resolves to whether one goes on running; one that ends is waited for. */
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
export async function requestLink(learner: Learner): Promise<void> {
  if (learner.pod.record.port === undefined) return;
  mkdirSync(linksFolder(), { recursive: true });
  writeFileSync(linkFile(learner), learner.id);
  if (await pokeAgent()) return;
  const env = { ...process.env, LAB_HOME: labHome() };
  const log = openSync(join(labHome(), "agent.log"), "w", 0o600);
  spawn(process.execPath, [AGENT], {
    detached: true,
    stdio: ["ignore", "ignore", log],
    env,
    windowsHide: true,
  }).unref();
  closeSync(log);
}

/** With its last pod, the agent ends. */
export async function releaseLink(learner: Learner): Promise<void> {
  forgetLink(learner);
  await pokeAgent();
}

export async function releaseAllLinks(): Promise<void> {
  rmSync(linksFolder(), { recursive: true, force: true });
  await pokeAgent();
}
