import { sentences, type Text, t } from "../../common/language/message.js";
import { namesLanguage } from "../../grader/exercise/lessons.js";
import type { PodProcess, TerminalSize } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { requestLink } from "../server/agent/control.js";
import { reportError } from "../terminal/terminal.js";
import { exec, execOnMachine } from "../workspace/exec.js";
import { wake } from "../workspace/login.js";
import { logInToMachine } from "../workspace/machine-login.js";
import { machineNoticeSince } from "../workspace/machines.js";
import { inOwnWords, noticeSince } from "../workspace/notice.js";
import { podStatusOf } from "../workspace/status.js";
import type { Cli } from "./cli.js";
import { hostLocale } from "./host.js";

const sizeNow = (cli: Cli): TerminalSize => ({
  columns: cli.host.streams.stdout.columns || 80,
  rows: cli.host.streams.stdout.rows || 24,
});

// LANG chooses the lessons' language; LC_ALL keeps programs on the one locale that the pod has.
const lessonsLocale = (): string => hostLocale().find(namesLanguage) ?? "C.UTF-8";

/** A process in a pod or on a machine. */
interface Started {
  child: PodProcess;
  /** Asked once it has failed. */
  whyCutOff(): Promise<Text | undefined> | Text | undefined;
}

/** With a size for a terminal. */
type Start = (size?: TerminalSize) => Promise<Started>;

async function linkIfRunning(attempt: Attempt): Promise<void> {
  if ((await podStatusOf(attempt)) === "running") await requestLink(attempt);
}

export function inWorkspace(attempt: Attempt, command: string[]): Start {
  return async (size) => {
    await linkIfRunning(attempt);
    const locale = [`LANG=${lessonsLocale()}`, "LC_ALL=C.UTF-8"];
    const child = await exec(
      attempt,
      ["env", ...locale, "sh", "-c", 'cd "$LAB_WORKSPACE"; exec "$@"', "lab", ...command],
      size,
    );
    const since = attempt.app.clock();
    // A terminal in a pod with a port has been told directly.
    return {
      child,
      whyCutOff: () => (size && attempt.podRecord().port !== undefined ? undefined : noticeSince(attempt, since)),
    };
  };
}

export function onMachine(attempt: Attempt, name: string, command: string[]): Start {
  return async (size) => {
    if (name === attempt.exercise().login) await linkIfRunning(attempt);
    const child = await execOnMachine(attempt, name, command, size);
    const since = attempt.app.clock();
    return { child, whyCutOff: () => machineNoticeSince(attempt, name, since) };
  };
}

/** A shell on the machine that `login` names. If that lets nobody in, a terminal gets `instead`. */
export function loggedIn({ terminal, progress }: Cli, attempt: Attempt, name: string, instead: Start): Start {
  return async (size) => {
    await attempt.requireRunning();
    await requestLink(attempt);
    try {
      const child = await logInToMachine(attempt, name, { size, variables: { LANG: lessonsLocale() } }, progress);
      return { child, whyCutOff: () => child.cutOff.then((cause) => cause && sentences(cause, t("Log in again."))) };
    } catch (error) {
      if (!size) throw error;
      reportError(error, terminal);
      terminal.err(`lab: ${inOwnWords(attempt, t("This shell is in the pod instead."))}\n`);
      return instead(size);
    }
  };
}

/** Runs a process on this one's own streams. Returns its exit code. */
export async function attach(cli: Cli, attempt: Attempt, start: Start): Promise<number> {
  if (!attempt.assignment.isSingle) await wake(attempt);
  const { stdin, stdout, stderr } = cli.host.streams;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY);
  const { child, whyCutOff } = await start(interactive ? sizeNow(cli) : undefined);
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
  const notice = exitCode === 0 ? undefined : await whyCutOff();
  if (notice) cli.terminal.err(`${interactive ? "\n" : ""}lab: ${inOwnWords(attempt, notice)}\n`);
  return exitCode;
}
