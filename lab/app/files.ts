import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { InputError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";
import { LIMITS } from "../../common/workspace/limits.js";
import { type Entry, inOrder, MAX_READ_BYTES, resolvePath, type Workspace } from "../../common/workspace/workspace.js";
import { capture } from "../engines/capture.js";
import { readWorkspace } from "../pods/workspace.js";
import type { Learner } from "./learner.js";

const CHANGED_MEANWHILE = 9;

export interface TextFile {
  text: string;
  version: string;
}

const versionOf = (data: Buffer): string => createHash("sha256").update(data).digest("hex");

/** The workspace as it stands now. */
export function readPresent({ pod, app }: Learner): Promise<Workspace> {
  return app.scheduler.read(pod.id, () =>
    pod.locked(async () => {
      await pod.state();
      return app.warmth ? (await app.warmth.reads.read(pod)).workspace : readWorkspace(pod);
    }),
  );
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

export async function listFiles(learner: Learner): Promise<{ path: string; type: Entry["type"] }[]> {
  return inOrder(await readPresent(learner)).flatMap(([path, { type }]) => (path === "." ? [] : [{ path, type }]));
}

export async function readTextFile(learner: Learner, path: string): Promise<TextFile | undefined> {
  requireInside(path);
  const workspace = await readPresent(learner);
  const resolved = resolvePath(workspace, learner.exercise.root, path);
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
  { pod }: Learner,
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
