import { shellWord } from "../../../common/shell-word.js";
import { shorten } from "../../../common/text.js";
import { POD_NAME } from "../../../grader/exercise/machines.js";
import { logForPod } from "../../people/audit.js";
import { attemptFor } from "../app.js";
import { attach, inWorkspace, onMachine } from "../attach.js";
import type { Cli } from "../cli.js";

const MAX_LOGGED_LENGTH = 500;

export async function run(cli: Cli, command: string[]): Promise<number> {
  const attempt = await attemptFor(cli);
  const machine = cli.options.machine === POD_NAME ? undefined : cli.options.machine;
  const typed = command.map((word) => shellWord(word)).join(" ");
  const detail = shorten(machine ? `on ${machine}: ${typed}` : typed, MAX_LOGGED_LENGTH);
  const start = machine === undefined ? inWorkspace(attempt, command) : onMachine(attempt, machine, command);
  return logForPod(attempt, { action: "exec", detail }, () => attach(cli, attempt, start));
}
