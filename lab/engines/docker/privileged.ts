import { existsSync, readFileSync } from "node:fs";
import { SystemError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { PROXY_VARIABLES } from "./proxies.js";

const PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export const isRoot = (): boolean => process.getuid?.() === 0;

export function isDebianLike(): boolean {
  return (
    existsSync("/etc/os-release") && /^ID(_LIKE)?=.*\b(debian|ubuntu)\b/m.test(readFileSync("/etc/os-release", "utf8"))
  );
}

export const hasProgram = (name: string): boolean => PATH.split(":").some((folder) => existsSync(`${folder}/${name}`));

/** Runs a command as root, through sudo where needed. `purpose` completes "Could not". */
export async function asRoot(purpose: string, command: string[], progress?: Progress): Promise<void> {
  if (!isRoot() && !hasProgram("sudo")) {
    throw new SystemError(
      `Could not ${purpose}: that needs root, and there is no sudo.`,
      "Run this as root, or set DOCKER_HOST to an engine that you may use.",
    );
  }
  const { execa } = await import("execa");
  const proxies = PROXY_VARIABLES.filter((name) => process.env[name]).map((name) => `--preserve-env=${name}`);
  const sudo = isRoot() ? [] : ["sudo", ...proxies, ...(process.stdin.isTTY ? [] : ["--non-interactive"])];
  const [program = "", ...args] = [...sudo, "env", `PATH=${PATH}`, ...command];
  const child = execa(program, args, { all: true, reject: false, stdin: "ignore" });
  for await (const line of child.iterable({ from: "all" })) progress?.detail(line);
  const { failed, all } = await child;
  if (!failed) return;
  const fix = all.includes("sudo:")
    ? "Run `lab setup` in a terminal, where sudo can ask for your password."
    : "Fix what it reports, and run `lab setup` again.";
  throw new SystemError(`Could not ${purpose}:\n${all.split("\n").slice(-8).join("\n")}`, fix);
}

export async function installPackages(packages: string[], progress: Progress): Promise<void> {
  progress.step(`Installing ${packages.join(", ")}`);
  // A third party's broken source fails the update, yet leaves the distribution's lists usable.
  // Without --no-remove, docker.io would take the place of Docker's own packages.
  const script =
    'apt-get update; DEBIAN_FRONTEND=noninteractive exec apt-get install --yes --no-remove --no-install-recommends "$@"';
  await asRoot("install the packages", ["sh", "-c", script, "sh", ...packages], progress);
}
