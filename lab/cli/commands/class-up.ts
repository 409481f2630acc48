import { startLearners } from "../../app/class/actions.js";
import { enrol } from "../../app/class/enrol.js";
import { readRoster } from "../../app/class/roster.js";
import { app } from "../app.js";
import { progressBar, reportFailures, succeeded } from "../class-output.js";
import { chooseEngine, type EngineOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

export async function run(
  file: string,
  options: EngineOptions & { exercise?: string; disk?: number },
): Promise<number> {
  const classroom = await enrol(
    app,
    readRoster(file),
    {
      exercise: options.exercise,
      diskMegabytes: options.disk,
      engine: (remembered) => chooseEngine(options, remembered),
    },
    hostTerminal.progress,
  );
  const outcomes = await startLearners({ classroom, ids: classroom.ids, onProgress: progressBar("Starting") });
  hostTerminal.out(`${succeeded(outcomes)} pods are up, with ${classroom.exercise.name}.

  lab class serve                     # let the learners in
  lab class export --format logins    # what to hand out
  lab class status                    # who is stuck on what
`);
  return reportFailures(outcomes);
}
