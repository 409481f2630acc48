import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Progress } from "../../../common/progress.js";
import { PACKAGE_ROOT } from "../../installation.js";
import { asRoot, hasProgram, installPackages } from "./privileged.js";

export const EMBEDDED_HOST = "unix:///run/lab-engine/docker.sock";
export const EMBEDDED_DATA = "/var/lib/lab-engine";
const SCRIPT = join(PACKAGE_ROOT, "scripts/embedded-engine.sh");

export const isEmbeddedSetUp = (): boolean => existsSync(EMBEDDED_DATA) && hasProgram("dockerd");

export function missingEnginePackages(): string[] {
  const packages = { dockerd: "docker.io", iptables: "iptables", ip: "iproute2" };
  return Object.entries(packages).flatMap(([program, name]) => (hasProgram(program) ? [] : [name]));
}

export async function installEmbedded(packages: string[], progress: Progress): Promise<void> {
  if (packages.length > 0) await installPackages(packages, progress);
  if (packages.includes("docker.io") && existsSync("/run/systemd/system")) {
    // The package starts a system-wide engine that nobody asked for, and that one rewrites the firewall.
    const command = ["systemctl", "disable", "--now", "docker.service", "docker.socket"];
    await asRoot("turn off the system-wide Docker service", command);
  }
  progress.step("Starting the embedded engine");
  await startEmbedded();
}

const tellEmbedded = (verb: string, ...args: string[]): Promise<void> =>
  asRoot(`${verb} the embedded engine`, ["sh", SCRIPT, verb, ...args]);

export const startEmbedded = (): Promise<void> => tellEmbedded("start", String(process.getuid?.() ?? 0));
export const stopEmbedded = (): Promise<void> => tellEmbedded("stop");
export const removeEmbedded = (): Promise<void> => tellEmbedded("remove");
