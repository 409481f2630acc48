import type { Text } from "../../common/language/message.js";
import { namesLanguage } from "../../grader/exercise/lessons.js";
import type { PodProcess, TerminalSize } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { requestLink } from "../server/agent/control.js";
import { exec, execOnMachine } from "../workspace/exec.js";
import { wake } from "../workspace/login.js";
import { machineNoticeSince } from "../workspace/machines.js";
import { inOwnWords, noticeSince } from "../workspace/notice.js";
import { podStatusOf } from "../workspace/status.js";
import type { Cli } from "./cli.js";
import { hostLocale } from "./host.js";

const sizeNow = (cli: Cli): TerminalSize => ({
  columns: cli.host.streams.stdout.columns || 80,
  rows: cli.host.streams.stdout.rows || 24,
});

async function execInWorkspace(attempt: Attempt, command: string[], terminal?: TerminalSize): Promise<PodProcess> {
  if ((await podStatusOf(attempt)) === "running") await requestLink(attempt);
  // LANG chooses the lessons' language; LC_ALL keeps programs on the one locale that the pod has.
  const locale = [`LANG=${hostLocale().find(namesLanguage) ?? "C.UTF-8"}`, "LC_ALL=C.UTF-8"];
  return exec(attempt, ["env", ...locale, "sh", "-c", 'cd "$LAB_WORKSPACE"; exec "$@"', "lab", ...command], terminal);
}

function whyCutOff(attempt: Attempt, machine: string | undefined, since: Date, interactive: boolean): Text | undefined {
  if (machine !== undefined) return machineNoticeSince(attempt, machine, since);
  // A terminal in a pod with a port has been told directly.
  return interactive && attempt.podRecord().port !== undefined ? undefined : noticeSince(attempt, since);
}

/** Runs a command in the workspace, or on a machine, on this process's own streams. Returns its exit code. */
export async function attach(cli: Cli, attempt: Attempt, command: string[]): Promise<number> {
  const { machine } = cli.options;
  if (!attempt.assignment.isSingle) await wake(attempt);
  const { stdin, stdout, stderr } = cli.host.streams;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY);
  const size = interactive ? sizeNow(cli) : undefined;
  const child = await (machine === undefined
    ? execInWorkspace(attempt, command, size)
    : execOnMachine(attempt, machine, command, size));
  const startedAt = attempt.app.clock();
  if (interactive) {
    stdin.setRawMode(true);
    stdout.on("resize", () => child.resize(sizeNow(cli)));
  }
  stdout.on("error", () => child.disconnect());
  // With a terminal, ending the input would drop output that is still on its way.
  stdin.pipe(child.stdin, { end: !interactive });
  child.stdout.pipe(stdout, { end: false });
  child.stderr.pipe(stderr, { end: false });
  const exitCode = await child.exitCode;
  if (interactive) stdin.setRawMode(false);
  stdin.destroy();
  const notice = exitCode === 0 ? undefined : whyCutOff(attempt, machine, startedAt, interactive);
  if (notice) cli.terminal.err(`${interactive ? "\n" : ""}lab: ${inOwnWords(attempt, notice)}\n`);
  return exitCode;
}
