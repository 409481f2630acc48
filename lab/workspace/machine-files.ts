// The files of the machine that `login` names, for the page's editor. Their paths start with a slash.

import { z } from "zod";
import { InputError, SystemError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { LIMITS } from "../../common/workspace/limits.js";
import { MAX_READ_BYTES } from "../../common/workspace/workspace.js";
import { capture } from "../engines/capture.js";
import { machineId } from "../engines/machines.js";
import type { Attempt } from "../model/attempt.js";
import { requireMachineRunning } from "./exec.js";
import { fileVersion, type TextFile } from "./files.js";
import { recordMissedDeadline } from "./record.js";

const PROGRAM = ["/usr/bin/python3", "-IS", "/opt/lab/machine/files.py"];
/** Its exit codes. */
const [MISSING, NOT_TEXT, IN_THE_WAY] = [7, 8, 9];
const MAX_FOLDERS = 30;
const MAX_ENTRIES = 1000;
const DEADLINE_MS = 60_000;
/** JSON spells a byte with up to six. */
const MAX_ANSWER_BYTES = 7 * MAX_READ_BYTES;

const listSchema = z.object({
  files: z.array(z.object({ path: z.string(), type: z.enum(["file", "directory", "symlink"]) })),
  shortened: z.array(z.string()),
});

/** The machine that has this path. Undefined for one of the workspace. */
export const machineWith = (attempt: Attempt, path: string): string | undefined =>
  path.startsWith("/") ? attempt.exercise().login : undefined;

function requireWhole(path: string): void {
  if (!path.startsWith("/") || path.includes("\0") || path.length > LIMITS.pathBytes)
    throw new InputError(
      t('"{path}" is no path on a machine.', { path: oneLine(path) }),
      t("Write one like /etc/hosts."),
    );
}

/** Resolves to its answer, or to the exit code that says why it has none. */
async function run(attempt: Attempt, name: string, args: string[], input?: Buffer): Promise<string | number> {
  const [{ pod }, path] = [attempt, oneLine(args.at(-1) ?? "")];
  await requireMachineRunning(attempt, name);
  const [engine, id] = [await pod.engine(), machineId(pod.id, name)];
  const { exitCode, stdout, stderr } = await capture(
    engine,
    id,
    [...PROGRAM, ...args],
    input,
    DEADLINE_MS,
    MAX_ANSWER_BYTES,
  );
  if (exitCode === 0) return stdout;
  if (exitCode === MISSING || exitCode === IN_THE_WAY) return exitCode;
  if (exitCode === NOT_TEXT)
    throw new InputError(
      t("{path} is not a UTF-8 text file of up to {megabytes} MB.", { path, megabytes: MAX_READ_BYTES >> 20 }),
      t("Open it in the terminal."),
    );
  const reason = oneLine((stderr || stdout).trim().split("\n").at(-1) ?? "").slice(0, 200);
  throw new InputError(
    t("{path} cannot be used on {name}: {reason}", { path, name, reason }),
    t("Fix this in the terminal, or reset the machine."),
  );
}

/** The machine is the learner's, and so are its answers. */
function parsed<Answer>(schema: z.ZodType<Answer>, name: string, answer: string | number): Answer {
  try {
    return schema.parse(JSON.parse(String(answer)));
  } catch (cause) {
    const fix = t("Fix this in the terminal, or reset the machine.");
    throw new SystemError(t("The files of {name} cannot be read.", { name }), fix, { cause });
  }
}

/** What is directly in each of these folders. `shortened` has those with more entries than are listed. */
export async function listFolders(
  attempt: Attempt,
  name: string,
  folders: string[],
): Promise<z.infer<typeof listSchema>> {
  const asked = [...new Set(folders)].slice(0, MAX_FOLDERS);
  asked.forEach(requireWhole);
  return parsed(listSchema, name, await run(attempt, name, ["list", String(MAX_ENTRIES), ...asked]));
}

export async function readMachineFile(attempt: Attempt, name: string, path: string): Promise<TextFile | undefined> {
  requireWhole(path);
  const answer = await run(attempt, name, ["read", String(MAX_READ_BYTES), path]);
  if (answer === MISSING) return undefined;
  const text = parsed(z.string(), name, answer);
  return { text, version: fileVersion(Buffer.from(text)) };
}

/** Keeps the file's owner, mode and ACL. False if it is not at `version`, where null means no file. Call with the pod locked. */
export async function writeMachineFile(
  attempt: Attempt,
  name: string,
  path: string,
  data: Buffer,
  version: string | null,
): Promise<boolean> {
  requireWhole(path);
  await recordMissedDeadline(attempt);
  return (await run(attempt, name, ["save", version ?? "", fileVersion(data), path], data)) !== IN_THE_WAY;
}
