import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import pLimit, { type LimitFunction } from "p-limit";
import { InputError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import { LIMITS } from "../../common/workspace/limits.js";
import { type Entry, inOrder, MAX_READ_BYTES, resolvePath, type Workspace } from "../../common/workspace/workspace.js";
import { capture } from "../engines/capture.js";
import type { Pod } from "./pod.js";
import { readWorkspace } from "./workspace.js";

const CHANGED_MEANWHILE = 9;
const MAX_WAITING_READS = 16;
const readers = new Map<string, LimitFunction>();

export interface TextFile {
  text: string;
  version: string;
}

const versionOf = (data: Buffer): string => createHash("sha256").update(data).digest("hex");

/** One at a time for each pod, so that a page's reads cannot crowd a reset out of the pod's lock. */
function readLocked(pod: Pod): Promise<Workspace> {
  const line = readers.get(pod.id) ?? pLimit(1);
  readers.set(pod.id, line);
  if (line.pendingCount >= MAX_WAITING_READS)
    throw new InputError("Too many files are being read at once.", "Try again in a moment.");
  const read = async (): Promise<Workspace> => {
    await pod.state();
    return readWorkspace(pod);
  };
  return line(() => pod.locked(read));
}

function requireInside(path: string): void {
  if (
    path.length > LIMITS.pathBytes ||
    path.includes("\0") ||
    path.split("/").some((part) => ["", ".", ".."].includes(part))
  ) {
    throw new InputError(`"${oneLine(path)}" is no path inside the workspace.`, "Write one like folder/file.txt.");
  }
}

export async function listFiles(pod: Pod): Promise<{ path: string; type: Entry["type"] }[]> {
  return inOrder(await readLocked(pod)).flatMap(([path, { type }]) => (path === "." ? [] : [{ path, type }]));
}

export async function readTextFile(pod: Pod, path: string): Promise<TextFile | undefined> {
  requireInside(path);
  const workspace = await readLocked(pod);
  const resolved = resolvePath(workspace, pod.exercise.root, path);
  const entry = typeof resolved === "string" ? workspace.get(resolved) : undefined;
  if (typeof resolved === "string" && !entry) return undefined;
  if (entry?.type !== "file" || entry.data.length > MAX_READ_BYTES || !isUtf8(entry.data) || entry.data.includes(0)) {
    throw new InputError(
      `${oneLine(path)} is not a UTF-8 text file of the workspace, of up to ${MAX_READ_BYTES >> 20} MB.`,
      "Open it in the terminal.",
    );
  }
  return { text: entry.data.toString(), version: versionOf(entry.data) };
}

/** Saves only if the file is still at `version`, or missing for null. The pod compares just before it writes. */
export async function saveTextFile(
  pod: Pod,
  path: string,
  text: string,
  version: string | null,
): Promise<TextFile | undefined> {
  requireInside(path);
  const data = Buffer.from(text);
  if (data.length > MAX_READ_BYTES)
    throw new InputError(`The editor saves up to ${MAX_READ_BYTES >> 20} MB.`, "Copy larger files with scp.");
  const command = ["lab-pod", "save", `${pod.exercise.root}/${path}`, version ?? "", versionOf(data)];
  const { exitCode, stderr } = await pod.locked(async () => capture(await pod.engine(), pod.id, command, data));
  if (exitCode === CHANGED_MEANWHILE) return undefined;
  if (exitCode !== 0)
    throw new InputError(
      `${oneLine(path)} could not be saved: ${oneLine(stderr).slice(0, 200)}`,
      "Choose another name, or fix this in the terminal.",
    );
  return { text, version: versionOf(data) };
}
