import { SSH_PORT } from "../../engines/engine.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { findExercise } from "../../pods/exercises.js";
import { up } from "../../pods/lifecycle.js";
import { admit, awaitLogin, sshCommand } from "../../pods/login.js";
import { requestLink } from "../../server/agent/control.js";
import { openPod } from "../open-pod.js";
import { chooseEngine, type EngineOptions, type PodOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

export async function run(
  reference: string | undefined,
  options: PodOptions & EngineOptions & { port?: number },
): Promise<void> {
  const pod = await openPod(options.pod);
  const known = pod.stored;
  const exercise = findExercise(reference ?? known?.exercise ?? DEFAULT_EXERCISE);
  const engine = chooseEngine(options, known?.engine);
  // Compose chooses its own port, and a class's pods have no network.
  const port =
    pod.adopted || (known && known.port === undefined) ? known?.port : (options.port ?? known?.port ?? SSH_PORT);
  await up(pod, { exercise, engine, port }, hostTerminal.progress);
  await requestLink(pod);
  if (port !== undefined && !(await pod.engine()).publishesPorts) await awaitLogin(pod, await admit(pod, port), port);
  // `npm start` sets this where `lab` is not on the PATH.
  const typed = (words: string): string =>
    pod
      .command(words)
      .slice(1, -1)
      .replace(/^lab/, process.env.LAB_COMMAND ?? "lab");
  const ssh =
    port === undefined ? "" : `\nOr log in over SSH, from a terminal or an editor:\n  ${sshCommand(pod, port)}\n`;
  hostTerminal.out(`The pod is up${port === undefined ? "" : ` on 127.0.0.1:${port}`}, with ${exercise.name} in ${exercise.root}.

  ${typed("show")}    # read the lesson
  ${typed("shell")}   # work in the pod
  ${typed("grade")}   # check your work
${ssh}`);
}
