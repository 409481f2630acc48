import { logForPod } from "../../people/audit.js";
import { shellCommand } from "../../workspace/startup-files.js";
import { attemptFor } from "../app.js";
import { attach } from "../attach.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<number> {
  const { machine } = cli.options;
  const attempt = await attemptFor(cli);
  return logForPod(attempt, { action: "shell", detail: machine && `on ${machine}` }, () =>
    attach(cli, attempt, machine === undefined ? shellCommand(attempt) : ["bash", "--login"]),
  );
}
