import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { labHome } from "../../home.js";
import type { Attempt } from "../../model/attempt.js";
import { buildStamp, socketNamed } from "../local-sockets.js";

const AGENT = fileURLToPath(new URL("main.js", import.meta.url));
export const STAYING = "staying";

export const agentSocket = (): string => socketNamed("agent");

/** Holds a file for each pod that the agent should keep linked. */
export const linksFolder = (): string => join(labHome(), "links");

export function linkedNames(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).map((file) => join(folder, file)) : [];
  return files.flatMap((file) => (existsSync(file) && readFileSync(file, "utf8")) || []);
}

export function forgetLink(podKey: string): void {
  rmSync(join(linksFolder(), podKey), { force: true });
}

/** Has the agent look at that folder. Resolves to whether one goes on running; one that ends is waited for. */
export async function pokeAgent(): Promise<boolean> {
  const socket = connect(agentSocket()).setTimeout(30_000, () => socket.destroy());
  try {
    await once(socket, "connect");
    socket.write(buildStamp());
    return (await text(socket)) === STAYING;
  } catch {
    return false;
  }
}

/** Makes the pod's own `lab` work. A class's pods, which have no port, are linked by the class server. */
export async function requestLink(attempt: Attempt): Promise<void> {
  if (attempt.podRecord().port === undefined) return;
  mkdirSync(linksFolder(), { recursive: true });
  writeFileSync(join(linksFolder(), attempt.pod.key), attempt.id);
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
export async function releaseLink(attempt: Attempt): Promise<void> {
  forgetLink(attempt.pod.key);
  await pokeAgent();
}

export async function releaseAllLinks(): Promise<void> {
  rmSync(linksFolder(), { recursive: true, force: true });
  await pokeAgent();
}
