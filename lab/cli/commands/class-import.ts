import { counted } from "../../../common/text.js";
import { importClass } from "../../app/class/backup/import.js";
import { placeOf } from "../../engines/connect.js";
import { localTime } from "../../terminal/terminal.js";
import { appOf } from "../app.js";
import { actOf, progressBar, reportFailures, succeeded } from "../class-output.js";
import type { Host } from "../host.js";
import { chooseEngine, type EngineOptions, type ReasonOptions } from "../options.js";
import { warnAbout } from "../terminal.js";

export async function run(host: Host, file: string, options: EngineOptions & ReasonOptions): Promise<number> {
  const { classroom, started, takenAt, omissions } = await importClass(appOf(host), {
    file,
    engine: (remembered) => chooseEngine(options, remembered),
    act: actOf(options),
    progress: host.terminal.progress,
    onProgress: progressBar(host, "Starting"),
  });
  for (const { name, text } of omissions) warnAbout(host, name, `When the backup was taken: ${text}`);
  const { course, engine, purged, address } = classroom.settings;
  host.terminal.out(`Imported ${counted(classroom.ids.length, "learner")}, as of ${localTime(takenAt)}.\n`);
  const pods = course ? "Each pod comes back at its first use" : `${succeeded(started)} pods are up`;
  host.terminal.out(
    purged
      ? "The class has ended. `lab class export` has its grades and its work.\n"
      : `${pods}, on ${placeOf(engine)}. Every login works as before.
The links that were handed out lead to ${address.url}, and the ssh lines to port ${address.sshPort} of ${address.host}.

  lab class serve     # let the learners in, once the old server has stopped
`,
  );
  return reportFailures(host, started);
}
