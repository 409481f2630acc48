import { createHash } from "node:crypto";
import { mkdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import envPaths from "env-paths";

/** The state folder. env-paths calls XDG's state folder "log"; elsewhere that is a real log folder. */
export function labHome(): string {
  const paths = envPaths("lab", { suffix: "" });
  const home = resolve(process.env.LAB_HOME || (process.platform === "linux" ? paths.log : paths.data));
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return realpathSync(home);
}

export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

/** Pods belong to their state folder: every id starts with this. */
export function podIdPrefix(): string {
  return `lab-${shortHash(labHome())}-`;
}
