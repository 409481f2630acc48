// A shell on a machine. Its sshd, firewall and users are the learner's to break, so the shell is a bare exec.

import { randomUUID } from "node:crypto";
import { debugError } from "../../common/debug.js";
import { SystemError } from "../../common/errors.js";
import { sentences, type Text, t } from "../../common/language/message.js";
import { SILENT } from "../../common/progress.js";
import { oneLine, shorten } from "../../common/text.js";
import { POD_NAME } from "../../grader/exercise/machines.js";
import type { PodProcess, TerminalSize } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { execOnMachine } from "./exec.js";
import { startIfWelcome } from "./login.js";
import { isMachineRunning, machineNoticeSince, requireMachine } from "./machines.js";

const LOGIN = "/opt/lab/machine/login";
const READY = "ready\n";
const READY_DEADLINE_MS = 60_000;
/** The exit code of a process that a signal has ended is higher. */
const SIGNALLED = 128;
const NOTE_PID = 'echo $$ 2>/dev/null >"$0"; exec env "$@"';
// An exec outlives its connection, so a second one watches its own, and hangs the shell up. It answers each line.
const GUARD = `bash -n ${LOGIN} || exit; while echo ready; read -r _; do :; done
  read -r pid <"$1"; rm -f "$1"; kill -HUP "$pid"`;

export interface LoginRequest {
  /** Only for the machine that `login` names. Default: a shell. */
  command?: string;
  /** Gives it a terminal. */
  size?: TerminalSize;
  variables: Record<string, string>;
}

export interface MachineLogin extends PodProcess {
  /** Resolves at its end: with the reason, if it did not end by itself. */
  cutOff: Promise<Text | undefined>;
}

/** Undefined for the pod. Default: the exercise's `login`. */
export function machineToLogInTo(attempt: Attempt, asked?: string): string | undefined {
  return asked === POD_NAME ? undefined : (asked ?? attempt.exercise().login);
}

/** Waits for the guard's next answer. Resolves to what it said, if that was anything else. */
async function faultSeenBy(guard: PodProcess): Promise<string | undefined> {
  let said = "";
  const isReady = await new Promise<boolean>((resolve) => {
    for (const stream of [guard.stdout, guard.stderr])
      stream.on("data", (chunk) => {
        said = (said + chunk).slice(-1000);
        if (said.endsWith(READY)) resolve(true);
      });
    void guard.exitCode.then(() => resolve(false));
    setTimeout(resolve, READY_DEADLINE_MS, false).unref();
  });
  return isReady ? undefined : shorten(oneLine(said), 200);
}

async function isAlive(guard: PodProcess): Promise<boolean> {
  guard.stdin.on("error", debugError).write("\n");
  return (await faultSeenBy(guard)) === undefined;
}

async function startGuard(attempt: Attempt, name: string, pidFile: string): Promise<PodProcess> {
  const guard = await execOnMachine(attempt, name, ["sh", "-c", GUARD, "sh", pidFile]);
  const fault = await faultSeenBy(guard);
  if (fault === undefined) return guard;
  guard.disconnect();
  throw new SystemError(
    sentences(t("No shell starts on {name}.", { name }), fault),
    t("In the pod, `lab machines reset {name}` gives you a new machine.", { name }),
  );
}

/** Starts the machine if it is stopped. */
export async function logInToMachine(
  attempt: Attempt,
  name: string,
  { command = "", size, variables }: LoginRequest,
  progress = SILENT,
): Promise<MachineLogin> {
  requireMachine(attempt, name);
  if (!(await isMachineRunning(attempt, name))) {
    progress.step(t("{name} is not running, so it is being started.", { name }));
    await startIfWelcome(attempt, progress);
  }
  const pidFile = `/dev/shm/lab-shell-${randomUUID()}`;
  const guard = await startGuard(attempt, name, pidFile);
  const program = name === attempt.exercise().login ? ["bash", LOGIN, command] : ["bash", "--login"];
  const settings = Object.entries(variables).map((pair) => pair.join("="));
  const shell = await execOnMachine(
    attempt,
    name,
    ["sh", "-c", NOTE_PID, pidFile, ...settings, ...program],
    size,
  ).catch((error) => {
    guard.disconnect();
    throw error;
  });
  const openedAt = attempt.app.clock();
  const cutOff = shell.exitCode.then(async (code) => {
    // What has ended the guard too has ended every process there.
    const wentDown = code > SIGNALLED && !(await isAlive(guard));
    guard.disconnect();
    if (code === 0) return undefined;
    const notice = machineNoticeSince(attempt, name, openedAt);
    return notice ?? (wentDown ? t("{name} has rebooted, stopped or been replaced.", { name }) : undefined);
  });
  return { ...shell, cutOff };
}
