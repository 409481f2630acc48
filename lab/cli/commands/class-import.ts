import { counted } from "../../../common/text.js";
import { importClass } from "../../backup/import.js";
import { placeOf } from "../../engines/connect.js";
import { localTime } from "../../terminal/terminal.js";
import { actorOf, appOf } from "../app.js";
import { progressBar, reportFailures, succeeded } from "../class-output.js";
import type { Host } from "../host.js";
import { chooseEngine, type EngineOptions, type ReasonOptions } from "../options.js";
import { warnAbout } from "../terminal.js";

export async function run(host: Host, file: string, options: EngineOptions & ReasonOptions): Promise<number> {
  const { course, started, takenAt, omissions } = await importClass(appOf(host), {
    file,
    engine: (remembered) => chooseEngine(options, remembered),
    actor: actorOf(options),
    progress: host.terminal.progress,
    onProgress: progressBar(host, "Starting"),
  });
  for (const { name, text } of omissions) warnAbout(host, name, `When the backup was taken: ${text}`);
  const { syllabus, engine, purged, address } = course.settings();
  host.terminal.out(`Imported ${counted(course.ids().length, "learner")}, as of ${localTime(takenAt)}.\n`);
  const pods = !syllabus.single ? "Each pod comes back at its first use" : `${succeeded(started)} pods are up`;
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
