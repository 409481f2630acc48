import { statSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { dirname, join } from "node:path";
import { addAbortSignal } from "node:stream";
import { InputError } from "../../../common/errors.js";
import { counted } from "../../../common/text.js";
import { takeBackup } from "../../backup/backup.js";
import { saveStream } from "../../pods/archive-file.js";
import { actorOf } from "../app.js";
import { openClass, progressBar } from "../class-output.js";
import type { Host } from "../host.js";
import type { ReasonOptions } from "../options.js";
import { explainUnwritable, warnAbout } from "../terminal.js";

export async function run(host: Host, file: string, options: ReasonOptions): Promise<number> {
  const [course, signal] = [openClass(host), host.interruption()];
  // Before the log has a backup that was never written.
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${file} is a folder.`, `Name a file, such as ${join(file, "class.backup")}.`);
  await access(dirname(file), constants.W_OK).catch(explainUnwritable(file));
  // Elsewhere, the error output holds only what the backup lacks.
  const onProgress = host.streams.stderr.isTTY ? progressBar(host, "Reading the workspaces") : undefined;
  const backup = await takeBackup({ course, signal, onProgress }, actorOf(options));
  await saveStream(addAbortSignal(signal, backup.content()), file, 0o600)
    .catch((error) => (signal.aborted ? Promise.reject(error) : explainUnwritable(file)(error)))
    .finally(backup.discard);
  const { learners, pods, omissions } = backup;
  for (const { name, text } of omissions) warnAbout(host, name, text);
  const lack = omissions.length > 0 ? ", but for what is named above" : "";
  host.terminal.out(
    `${file} holds ${counted(learners, "learner")} and ${counted(pods, "pod")}${lack}. Keep it private: it has everyone's grades, and the server's key.\n`,
  );
  return omissions.length > 0 ? 3 : 0;
}
