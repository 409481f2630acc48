import { pipeline } from "node:stream/promises";
import { InputError } from "../../../common/errors.js";
import { printable } from "../../../common/text.js";
import { Classroom } from "../../app/class/classroom.js";
import type { ExportFormat } from "../../app/class/export-formats.js";
import { exportClass } from "../../app/class/exports.js";
import { saveStream } from "../../pods/archive-file.js";
import { explainUnwritable, hostTerminal } from "../terminal.js";

export async function run({ format, output }: { format: ExportFormat; output?: string }): Promise<number> {
  if (format === "workspaces" && !output && process.stdout.isTTY)
    throw new InputError("A tar.gz is not for a terminal.", "Add --output workspaces.tar.gz.");
  let exitCode = 0;
  const content = exportClass(Classroom.open(), format, (id, problem) => {
    hostTerminal.err(printable(`lab: ${id}: ${problem}\n`));
    exitCode = 3;
  });
  if (output)
    await saveStream(content, output, format === "logins" ? 0o600 : undefined).catch(explainUnwritable(output));
  else await pipeline(content, process.stdout, { end: false });
  return exitCode;
}
