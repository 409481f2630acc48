import { createHash } from "node:crypto";
import { posix } from "node:path";
import { decode } from "../text.js";

export interface Entry {
  type: "file" | "directory" | "symlink";
  mode: number;
  mtime: Date;
  /** A file's bytes or a link's target. */
  data: Buffer;
}

/** Entries by relative path; "." is the folder itself. It lives in memory and is never unpacked. */
export type Workspace = Map<string, Entry>;

export type FileState =
  | { type: "missing" }
  | { type: "unreadable" }
  | { type: "outside" }
  | { type: "directory"; mode: number; names: string[] }
  | { type: "file"; mode: number; text: string; version?: string };

export const MAX_READ_BYTES = 1 << 20;
const MAX_LINK_HOPS = 40;

export function fileEntry(content: string | Buffer, mode = 0o644): Entry {
  return { type: "file", mode, mtime: new Date(), data: Buffer.from(content) };
}

export function directoryEntry(): Entry {
  return { type: "directory", mode: 0o755, mtime: new Date(), data: Buffer.alloc(0) };
}

/** Lays each layer over the ones before it, and adds any folder that is only implied. */
export function overlay(...layers: Workspace[]): Workspace {
  const merged: Workspace = new Map([[".", directoryEntry()], ...layers.flatMap((layer) => [...layer])]);
  for (const path of merged.keys()) {
    if (!merged.has(posix.dirname(path))) merged.set(posix.dirname(path), directoryEntry());
  }
  return merged;
}

/** Parents come before their children. */
export function inOrder(workspace: Workspace): [string, Entry][] {
  const key = (path: string): string => (path === "." ? "" : path);
  return [...workspace].sort(([left], [right]) => (key(left) < key(right) ? -1 : 1));
}

/** Covers paths, types, modes, link targets and bytes, but no times. */
export function digestOf(workspace: Workspace): string {
  const hash = createHash("sha256");
  for (const [path, { type, mode, data }] of inOrder(workspace)) {
    hash.update(`${path}\0${type}\0${mode}\0${data.length}\0`).update(data);
  }
  return hash.digest("hex");
}

/** Follows links as a program would if the workspace stood at `root`. The result may not exist. */
export function resolvePath(
  workspace: Workspace,
  root: string,
  path: string,
): string | { type: "unreadable" | "outside" } {
  let reached = "/";
  let hops = 0;
  const ahead = posix.resolve(root, path).split("/");
  const entryAt = (place: string): Entry | undefined => workspace.get(posix.relative(root, place) || ".");
  while (ahead.length > 0) {
    const next = posix.join(reached, ahead.shift() ?? "");
    const entry = entryAt(next);
    if (entry?.type !== "symlink") reached = next;
    else if (++hops > MAX_LINK_HOPS) return { type: "unreadable" };
    else {
      const target = entry.data.toString();
      if (target.startsWith("/")) reached = "/";
      ahead.unshift(...target.split("/"));
    }
  }
  return `${reached}/`.startsWith(`${root}/`) ? posix.relative(root, reached) || "." : { type: "outside" };
}

export function lookUp(workspace: Workspace, root: string, path: string): FileState {
  const resolved = resolvePath(workspace, root, path);
  if (typeof resolved !== "string") return resolved;
  const entry = workspace.get(resolved);
  if (!entry) return { type: "missing" };
  if (entry.type === "directory") {
    const children = [...workspace.keys()].filter((each) => each !== "." && posix.dirname(each) === resolved);
    return { type: "directory", mode: entry.mode, names: children.map((each) => posix.basename(each)).sort() };
  }
  if (entry.data.length > MAX_READ_BYTES) return { type: "unreadable" };
  return { type: "file", mode: entry.mode, text: decode(entry.data) };
}
