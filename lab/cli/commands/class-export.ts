import { pipeline } from "node:stream/promises";
import { InputError } from "../../../common/errors.js";
import { exportClass } from "../../course/export/export.js";
import type { ExportFormat, Warning } from "../../course/export/formats.js";
import { saveStream } from "../../pods/archive-file.js";
import type { Counts } from "../../scoring/records.js";
import { actorOf } from "../app.js";
import { openClass, progressBar } from "../class-output.js";
import type { Host } from "../host.js";
import type { ReasonOptions } from "../options.js";
import { explainUnwritable, warnAbout } from "../terminal.js";

interface Options extends ReasonOptions {
  format: ExportFormat;
  exercise?: string;
  counts?: Counts;
  grade: boolean;
  includeRemoved?: boolean;
  output?: string;
}

export async function run(
  host: Host,
  { format, exercise, counts, grade, includeRemoved, output, reason }: Options,
): Promise<number> {
  if (format === "workspaces" && !output && host.streams.stdout.isTTY)
    throw new InputError("A tar.gz is not for a terminal.", "Add --output workspaces.tar.gz.");
  let exitCode = 0;
  const warn = ({ id, text, failed }: Warning): void => {
    warnAbout(host, id, text);
    if (failed) exitCode = 3;
  };
  // Elsewhere, the error output of an export holds only what it lacks.
  const onProgress = host.streams.stderr.isTTY ? progressBar(host, "Looking for ungraded work") : undefined;
  const content = await exportClass({
    course: openClass(host),
    actor: actorOf({ reason }),
    format,
    exercise,
    counts,
    grade,
    includeRemoved,
    warn,
    onProgress,
  });
  host.terminal.clearProgress();
  if (output)
    await saveStream(content, output, format === "logins" ? 0o600 : undefined).catch(explainUnwritable(output));
  else await pipeline(content, host.streams.stdout, { end: false });
  return exitCode;
}
