// Reading a workspace, or a snapshot of it, for a page.

import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { Readable } from "node:stream";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { writeTar } from "../../common/workspace/archive.js";
import { gzipped } from "../../common/workspace/disk.js";
import { LIMITS } from "../../common/workspace/limits.js";
import { isWithin } from "../../common/workspace/listing.js";
import type { FoundWork } from "../../common/workspace/tar-work.js";
import {
  digestOf,
  type Entry,
  inOrder,
  MAX_READ_BYTES,
  resolvePath,
  type Workspace,
} from "../../common/workspace/workspace.js";
import type { Attempt } from "../model/attempt.js";
import type { Content } from "../runtime/recent-reads.js";
import { wholeWork } from "./off-pod.js";
import { readRecent } from "./record.js";
import { snapshotNamed } from "./snapshots.js";

export interface TextFile {
  text: string;
  version: string;
}

export const fileVersion = (data: Buffer): string => createHash("sha256").update(data).digest("hex");

/** Call with the pod locked. */
export async function readLocked(attempt: Attempt): Promise<Content> {
  await attempt.podState();
  const { workspace, skipped, digest = digestOf(workspace) } = await readRecent(attempt);
  // The board says from this that work has changed since its grade.
  const [seen, last] = [attempt.note("seen"), attempt.assignment.ledger.lastReading(attempt.id)];
  if ((seen && seen.at > (last?.at ?? "") ? seen.digest : (last?.podDigest ?? last?.digest)) !== digest) {
    attempt.setNote("seen", { digest, at: attempt.course.now() });
    attempt.app.events.publish(attempt.pod.key);
  }
  return { workspace, skipped, digest };
}

/** The workspace as it stands now. */
export function readPresent(attempt: Attempt): Promise<Content> {
  const { pod, app } = attempt;
  return app.scheduler.read(pod.id, () => pod.locked(() => readLocked(attempt)));
}

/** The same, with the work that is not in the pod. */
export const readPresentWork = (attempt: Attempt): Promise<FoundWork> =>
  attempt.pod.locked(async () => wholeWork(attempt, await readLocked(attempt)));

/** The present workspace, or a snapshot's. */
export async function readPresentOrSnapshot(attempt: Attempt, snapshot: string | undefined): Promise<FoundWork> {
  return snapshot === undefined
    ? readPresent(attempt)
    : { workspace: await attempt.snapshots.open(snapshotNamed(attempt, snapshot).digest), skipped: [] };
}

export function requireInside(path: string): void {
  const isPlain = path.split("/").every((part) => !["", ".", ".."].includes(part) && !part.includes("\0"));
  if (!isPlain || path.length > LIMITS.pathBytes)
    throw new InputError(
      t('"{path}" is no path inside the workspace.', { path: oneLine(path) }),
      t("Write one like folder/file.txt."),
    );
}

export const noSuchFile = (path: string) =>
  [t("There is no file {path}.", { path: oneLine(path) }), t("Choose one from the tree, or make a new one.")] as const;

export async function listFiles(attempt: Attempt, snapshot?: string): Promise<{ path: string; type: Entry["type"] }[]> {
  const { workspace } = await readPresentOrSnapshot(attempt, snapshot);
  return inOrder(workspace).flatMap(([path, { type }]) => (path === "." ? [] : [{ path, type }]));
}

export async function readTextFile(attempt: Attempt, path: string, snapshot?: string): Promise<TextFile | undefined> {
  requireInside(path);
  const { workspace, skipped } = await readPresentOrSnapshot(attempt, snapshot);
  const resolved = resolvePath(workspace, attempt.exercise().root, path);
  const entry = typeof resolved === "string" ? workspace.get(resolved) : undefined;
  const folder = skipped.find((each) => typeof resolved === "string" && isWithin(resolved, each.path));
  const fix = t("Open it in the terminal.");
  if (folder)
    throw new InputError(
      t("{path}/ is not graded or saved, so the page does not show it.", { path: oneLine(folder.path) }),
      fix,
    );
  if (typeof resolved === "string" && !entry) return undefined;
  if (entry?.type !== "file" || entry.data.length > MAX_READ_BYTES || !isUtf8(entry.data) || entry.data.includes(0)) {
    const values = { path: oneLine(path), megabytes: MAX_READ_BYTES >> 20 };
    throw new InputError(t("{path} is not a UTF-8 text file of the workspace, of up to {megabytes} MB.", values), fix);
  }
  return { text: entry.data.toString(), version: fileVersion(entry.data) };
}

/** A path with all that is in it. The empty one is the whole workspace. */
export const partOf = (workspace: Workspace, path: string): Workspace =>
  new Map([...workspace].filter(([each]) => path === "" || isWithin(each, path)));

/** A file as it is, and anything else as a tar.gz. */
export async function download(
  attempt: Attempt,
  path: string,
  snapshot?: string,
): Promise<{ name: string; content: Readable }> {
  if (path !== "") requireInside(path);
  const part = partOf((await readPresentOrSnapshot(attempt, snapshot)).workspace, path);
  const entry = part.get(path || ".");
  if (!entry) throw new InputError(...noSuchFile(path));
  const name = posix.basename(path || attempt.exercise().root);
  if (entry.type === "file") return { name, content: Readable.from([entry.data]) };
  const named = [...part].map(([each, inside]) => [posix.relative(posix.dirname(path), each) || ".", inside] as const);
  return { name: `${name}.tar.gz`, content: gzipped(writeTar(new Map(named))) };
}
