import { listed } from "../../../common/text.js";
import type { EngineChoice } from "../../engines/connect.js";
import { logForPod } from "../../people/audit.js";
import { awaitLogin, sshCommand } from "../../pods/login.js";
import { requestLink } from "../../server/agent/control.js";
import { up } from "../../workspace/up.js";
import { attemptFor } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, reference: string | undefined, options: { port?: number }): Promise<void> {
  const asked = await attemptFor(cli);
  const engine = (remembered?: EngineChoice): EngineChoice => cli.chooseEngine(remembered);
  const attempt = await logForPod(asked, { action: "up", detail: "start the pod" }, () =>
    up(asked, { exercise: reference, engine, port: options.port }, cli.progress),
  );
  const { pod } = attempt;
  await requestLink(attempt);
  const exercise = pod.exercise();
  const { port } = attempt.podRecord();
  // The agent forwards the port where the engine cannot publish it.
  if (port !== undefined && !(await pod.engine()).publishesPorts) await awaitLogin(pod, port);
  // `npm start` sets this where `lab` is not on the PATH.
  const lab = process.env.LAB_COMMAND ?? "lab";
  const typed = (words: string): string => pod.command(words).slice(1, -1).replace(/^lab/, lab);
  const ssh =
    port === undefined ? "" : `\nOr log in over SSH, from a terminal or an editor:\n  ${sshCommand(pod, port)}\n`;
  const names = exercise.machines.map(({ name }) => name);
  const machines =
    names.length === 0
      ? ""
      : `\nIt manages ${listed(names)}.\nIn the pod, \`ssh ${names[0]}\` logs in, and \`lab machines\` lists them.`;
  cli.terminal.out(`The pod is up${port === undefined ? "" : ` on 127.0.0.1:${port}`}, with ${exercise.name} in ${exercise.root}.${machines}

  ${typed("show")}    # read the lesson
  ${typed("shell")}   # work in the pod
  ${typed("grade")}   # check your work
${ssh}`);
}
