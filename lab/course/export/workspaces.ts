import type { Readable } from "node:stream";
import { asLabError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import { writeEntries } from "../../../common/workspace/archive.js";
import { gzipped } from "../../../common/workspace/disk.js";
import { type Entry, fileEntry, inOrder, type Workspace } from "../../../common/workspace/workspace.js";
import type { Attempt } from "../../model/attempt.js";
import { describeLeftOut, describeUnread } from "../../pods/left-out.js";
import { readForSaving } from "../../workspace/save.js";
import { snapshotsOf } from "../../workspace/snapshots.js";
import { isStored } from "../../workspace/stored.js";
import type { Warning } from "./formats.js";

/** With a space, which no learner's id can hold. */
const OMISSIONS_FILE = "LEFT OUT.txt";

type NoteOmission = (text: string, files?: string[]) => void;

/** The pod's workspace, or its newest snapshot where the pod is gone. */
export async function latestWork(attempt: Attempt, omit: NoteOmission): Promise<Workspace> {
  const { pod } = attempt;
  try {
    if (!isStored(attempt)) await attempt.podState();
    const { workspace, leftOut, unread } = await pod.locked(() => readForSaving(attempt, { skipLarge: true }));
    for (const { machine } of unread) omit(describeUnread(machine));
    // A snapshot names only the first of them.
    const inSnapshot = `Its last snapshot lacks files that did not fit, such as ${oneLine(leftOut[0] ?? "")}.`;
    if (leftOut.length > 0) omit(isStored(attempt) ? inSnapshot : describeLeftOut(leftOut), leftOut);
    return workspace;
  } catch (error) {
    const [newest] = snapshotsOf(attempt);
    omit(`${asLabError(error).message} ${newest ? `Snapshot ${newest.id} stands in.` : "It has no snapshot."}`);
    return newest ? attempt.snapshots.open(newest.digest) : new Map();
  }
}

async function* everyWorkspace(attempts: Attempt[], warn: (warning: Warning) => void): AsyncIterable<[string, Entry]> {
  const omissions: string[] = [];
  for (const attempt of attempts) {
    const { name: id } = attempt;
    const omit: NoteOmission = (text, files = []) => {
      warn({ id, text, failed: true });
      omissions.push(`${id}: ${text}\n${files.map((path) => `  ${id}/${oneLine(path)}\n`).join("")}`);
    };
    const workspace = await latestWork(attempt, omit).catch((error) => omit(asLabError(error).message));
    for (const [path, entry] of inOrder(workspace ?? new Map())) yield [path === "." ? id : `${id}/${path}`, entry];
  }
  if (omissions.length > 0) yield [OMISSIONS_FILE, fileEntry(omissions.join(""))];
}

/** A tar.gz with a folder for each learner, and a list of whatever it lacks. */
export function exportWorkspaces(attempts: Attempt[], warn: (warning: Warning) => void): Readable {
  return gzipped(writeEntries(everyWorkspace(attempts, warn)));
}
