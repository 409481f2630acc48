import { statSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { dirname, join } from "node:path";
import { addAbortSignal } from "node:stream";
import { InputError } from "../../../common/errors.js";
import { counted } from "../../../common/text.js";
import { takeBackup } from "../../backup/backup.js";
import { saveStream } from "../../pods/archive-file.js";
import { actorOf, openClass } from "../app.js";
import { type Cli, explainUnwritable } from "../cli.js";

export async function run(cli: Cli, file: string): Promise<number> {
  const [course, signal] = [openClass(cli), cli.host.interruption()];
  // Before the log has a backup that was never written.
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${file} is a folder.`, `Name a file, such as ${join(file, "class.backup")}.`);
  await access(dirname(file), constants.W_OK).catch(explainUnwritable(file));
  const onProgress = cli.progressBar("Reading the workspaces", { onlyOnTerminal: true });
  const backup = await takeBackup({ course, signal, onProgress }, actorOf(cli));
  await saveStream(addAbortSignal(signal, backup.content()), file, 0o600)
    .catch((error) => (signal.aborted ? Promise.reject(error) : explainUnwritable(file)(error)))
    .finally(backup.discard);
  const { learners, pods, omissions } = backup;
  for (const { name, text } of omissions) cli.warnAbout(name, text);
  const lack = omissions.length > 0 ? ", but for what is named above" : "";
  cli.print(
    `${file} holds ${counted(learners, "learner")} and ${counted(pods, "pod")}${lack}. Keep it private: it has everyone's grades, and the server's key.`,
  );
  return omissions.length > 0 ? 3 : 0;
}
