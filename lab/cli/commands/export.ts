import { existsSync } from "node:fs";
import { logForPod } from "../../people/audit.js";
import { saveArchive } from "../../pods/archive-file.js";
import { nameFolders } from "../../terminal/saved.js";
import { readPresentOrSnapshot, readPresentWork } from "../../workspace/files.js";
import { attemptFor } from "../app.js";
import { type Cli, explainUnwritable } from "../cli.js";

export async function run(cli: Cli, file: string, options: { snapshot?: string }): Promise<void> {
  const attempt = await attemptFor(cli);
  const { workspace, skipped } = await logForPod(attempt, { action: "export", detail: "the workspace" }, () =>
    options.snapshot === undefined ? readPresentWork(attempt) : readPresentOrSnapshot(attempt, options.snapshot),
  );
  if (existsSync(file)) await cli.confirm(`${file} exists. Replace it?`);
  await saveArchive(workspace, file).catch(explainUnwritable(file));
  const names = nameFolders(skipped);
  cli.print(`Saved ${file}.${names && ` Left out, as a tool can make it again: ${names}.`}`);
}
