import { logForPod } from "../../people/audit.js";
import { machineToLogInTo } from "../../workspace/machine-login.js";
import { shellCommand } from "../../workspace/startup-files.js";
import { attemptFor } from "../app.js";
import { attach, inWorkspace, loggedIn, onMachine } from "../attach.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<number> {
  const attempt = await attemptFor(cli);
  const machine = machineToLogInTo(attempt, cli.options.machine);
  let start = inWorkspace(attempt, shellCommand(attempt));
  if (machine !== undefined)
    start =
      machine === attempt.exercise().login
        ? loggedIn(cli, attempt, machine, start)
        : onMachine(attempt, machine, ["bash", "--login"]);
  return logForPod(attempt, { action: "shell", detail: machine && `on ${machine}` }, () => attach(cli, attempt, start));
}
