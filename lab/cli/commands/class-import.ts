import { counted } from "../../../common/text.js";
import { importClass } from "../../backup/import.js";
import { placeOf } from "../../engines/connect.js";
import { localTime } from "../../terminal/terminal.js";
import { actorOf, appOf } from "../app.js";
import { succeeded } from "../class-output.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, file: string): Promise<number> {
  const { course, started, takenAt, omissions } = await importClass(appOf(cli), {
    file,
    engine: (remembered) => cli.chooseEngine(remembered),
    actor: actorOf(cli),
    progress: cli.progress,
    onProgress: cli.progressBar("Starting"),
  });
  for (const { name, text } of omissions) cli.warnAbout(name, `When the backup was taken: ${text}`);
  const { syllabus, engine, purged, address } = course.settings();
  cli.print(`Imported ${counted(course.ids().length, "learner")}, as of ${localTime(takenAt)}.`);
  const pods = !syllabus.single ? "Each pod comes back at its first use" : `${succeeded(started)} pods are up`;
  cli.terminal.out(
    purged
      ? "The class has ended. `lab class export` has its grades and its work.\n"
      : `${pods}, on ${placeOf(engine)}. Every login works as before.
The links that were handed out lead to ${address.url}, and the ssh lines to port ${address.sshPort} of ${address.host}.

  lab class serve     # let the learners in, once the old server has stopped
`,
  );
  return cli.reportFailures(started);
}
