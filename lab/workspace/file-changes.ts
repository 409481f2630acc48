// Changes to a workspace from the page. Whatever one deletes or replaces is in a snapshot first.

import { buffer } from "node:stream/consumers";
import { debugError } from "../../common/debug.js";
import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { writeTar } from "../../common/workspace/archive.js";
import { LIMITS } from "../../common/workspace/limits.js";
import { isWithin } from "../../common/workspace/listing.js";
import { OFF_POD } from "../../common/workspace/off-pod.js";
import { type Entry, MAX_READ_BYTES, type Workspace } from "../../common/workspace/workspace.js";
import type { Attempt } from "../model/attempt.js";
import { givenAfter } from "../scoring/given.js";
import type { Snapshot } from "../store/snapshots.js";
import { fileVersion, noSuchFile, partOf, readLocked, requireInside, type TextFile } from "./files.js";
import { machineWith, writeMachineFile } from "./machine-files.js";
import { failureOf, obstacleTo } from "./obstacles.js";
import { readAttempt, recordMissedDeadline, recordWork } from "./record.js";
import { setGiven } from "./replace.js";
import { chooseById } from "./restore.js";
import { prune } from "./retention.js";
import { showChangeAtOnce } from "./watch.js";

/** As `lab-pod save` has it: the file is not what the caller took it for. */
const IN_THE_WAY = 9;
const REFUSE_IF_TAKEN = `if [ -e "$1" ] || [ -L "$1" ]; then exit ${IN_THE_WAY}; fi`;
const MAKE_FOLDER = `${REFUSE_IF_TAKEN}; mkdir -p -- "$1"`;
const MOVE = `${REFUSE_IF_TAKEN}; mkdir -p -- "$(dirname -- "$1")"; mv -nT -- "$2" "$1"`;
const UNPACK = 'mkdir -p -- "$(dirname -- "$1")"; tar --extract --same-permissions --numeric-owner --touch --file -';

/** A file or folder of that name is there already. */
export class Taken extends InputError {
  constructor(path: string) {
    super(t("{path} already exists.", { path: oneLine(path) }), t("Choose another name."));
  }
}

/** Call with the pod locked. False if something was in the way. `subject` is the path that a failure names. */
async function runInPod(attempt: Attempt, command: string[], subject: string, input?: Buffer): Promise<boolean> {
  await recordMissedDeadline(attempt);
  const { exitCode, stderr } = await attempt.pod.run(command, input);
  if (exitCode === 0 || exitCode === IN_THE_WAY) return exitCode === 0;
  throw failureOf(subject, stderr);
}

function change(attempt: Attempt, script: string, paths: [string, ...string[]], input?: Buffer): Promise<boolean> {
  paths.forEach(requireInside);
  const command = ["sh", "-ec", `cd "$0"; ${script}`, attempt.exercise().root, ...paths];
  return runInPod(attempt, command, paths[0], input).finally(() => showChangeAtOnce(attempt));
}

/** Call with the pod locked. The workspace is searched for an obstacle only after a failure, so a save waits for no reading. */
async function place(attempt: Attempt, path: string, type: Entry["type"], work: Promise<boolean>): Promise<boolean> {
  try {
    return await work;
  } catch (error) {
    const present = await readLocked(attempt).catch(debugError);
    throw (present && obstacleTo(present.workspace, attempt.exercise().root, path, type)) ?? error;
  }
}

/** The pod compares the file with `version` just before it writes. Null means that there is none. */
function write(attempt: Attempt, path: string, data: Buffer, version: string | null): Promise<boolean> {
  requireInside(path);
  const command = ["lab-pod", "save", `${attempt.exercise().root}/${path}`, version ?? "", fileVersion(data)];
  return place(attempt, path, "file", runInPod(attempt, command, path, data));
}

/** Call with the pod locked. Undefined where the workspace holds no work. */
async function keepPresent(attempt: Attempt): Promise<Snapshot | undefined> {
  const { snapshot } = await recordWork(attempt, await readAttempt(attempt), "edit");
  prune(attempt);
  return snapshot;
}

function requireNoObstacle(attempt: Attempt, workspace: Workspace, path: string, type: Entry["type"]): void {
  const obstacle = obstacleTo(workspace, attempt.exercise().root, path, type);
  if (obstacle) throw obstacle;
}

/** Undefined if the file is no longer at `version`. `overwrites` says that the text does not come from that version. */
export async function saveTextFile(
  attempt: Attempt,
  path: string,
  { text, version, overwrites }: { text: string; version: string | null; overwrites?: boolean },
): Promise<TextFile | undefined> {
  const data = Buffer.from(text);
  if (data.length > MAX_READ_BYTES)
    throw new InputError(
      t("The editor saves up to {megabytes} MB.", { megabytes: MAX_READ_BYTES >> 20 }),
      t("Upload larger files."),
    );
  const isSaved = await attempt.pod.locked(async () => {
    if (overwrites) await keepPresent(attempt);
    const machine = machineWith(attempt, path);
    return machine ? writeMachineFile(attempt, machine, path, data, version) : write(attempt, path, data, version);
  });
  return isSaved ? { text, version: fileVersion(data) } : undefined;
}

/** Refuses a file that would take the workspace past its limit, since the page could then not even delete it. */
export function upload(attempt: Attempt, path: string, data: Buffer, replace: boolean): Promise<void> {
  return attempt.pod.locked(async () => {
    const { workspace } = await readLocked(attempt);
    const old = replace ? workspace.get(path) : undefined;
    if (!old && workspace.has(path)) throw new Taken(path);
    const others = [...workspace.values()].filter((entry) => entry !== old);
    const bytes = others.reduce((sum, entry) => sum + entry.data.length, data.length);
    if (bytes > LIMITS.bytes)
      throw new InputError(
        t("With {path}, the workspace would be over {megabytes} MB.", {
          path: oneLine(path),
          megabytes: LIMITS.bytes >> 20,
        }),
        t("Delete what you do not need first."),
      );
    if (old) await keepPresent(attempt);
    if (!(await write(attempt, path, data, old ? fileVersion(old.data) : null))) throw new Taken(path);
  });
}

export async function makeFolder(attempt: Attempt, path: string): Promise<void> {
  const make = () => place(attempt, path, "directory", change(attempt, MAKE_FOLDER, [path]));
  if (!(await attempt.pod.locked(make))) throw new Taken(path);
}

export function move(attempt: Attempt, from: string, to: string): Promise<void> {
  [from, to].forEach(requireInside);
  return attempt.pod.locked(async () => {
    // Beforehand, or the folders above `to` would be made in vain.
    const { workspace } = await readLocked(attempt);
    const entry = workspace.get(from);
    if (!entry) throw new InputError(...noSuchFile(from));
    if (workspace.has(to)) throw new Taken(to);
    requireNoObstacle(attempt, workspace, to, entry.type);
    if (isWithin(to, from))
      throw new InputError(
        t("{path} cannot be moved into itself.", { path: oneLine(from) }),
        t("Choose another name."),
      );
    if (!(await change(attempt, MOVE, [to, from]))) throw new Taken(to);
  });
}

/** Resolves to the snapshot that still has it. */
export function remove(attempt: Attempt, path: string): Promise<Snapshot | undefined> {
  requireInside(path);
  return attempt.change(async () => {
    const snapshot = await keepPresent(attempt);
    await change(attempt, 'rm -rf -- "$1"', [path]);
    return snapshot;
  });
}

/** Brings files or folders back from a snapshot, and leaves all others. Resolves to the snapshot of the work before that. */
export function restoreFiles(attempt: Attempt, id: string, paths: string[]): Promise<Snapshot | undefined> {
  return attempt.change(async () => {
    const { digest, given } = chooseById(attempt, id);
    const workspace = await attempt.snapshots.open(digest);
    for (const path of paths) {
      if (isWithin(path, OFF_POD) || machineWith(attempt, path))
        throw new InputError(
          t("{path} is not in the pod's workspace, so it cannot come back alone.", { path: oneLine(path) }),
          t("`lab restore {id}` brings the whole snapshot back, with its machines.", { id }),
        );
      requireInside(path);
      if (!workspace.has(path))
        throw new InputError(
          t("Snapshot {id} has no {path}.", { id, path: oneLine(path) }),
          t("`lab snapshots {id}` lists its files.", { id }),
        );
    }
    await attempt.requireRunning();
    // Before anything is written, so that a refusal leaves no folder half back.
    const present = (await readLocked(attempt)).workspace;
    for (const path of paths)
      for (const [each, { type }] of partOf(workspace, path))
        if (each === path || present.get(each)?.type === "directory") requireNoObstacle(attempt, present, each, type);
    const snapshot = await keepPresent(attempt);
    setGiven(attempt, givenAfter(attempt.given(), given, false));
    for (const path of paths) await change(attempt, UNPACK, [path], await buffer(writeTar(partOf(workspace, path))));
    return snapshot;
  });
}
