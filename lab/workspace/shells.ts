// Shells for a server to hold. Each ends when the server goes, even if that is killed.

import { randomUUID } from "node:crypto";
import type { Readable, Writable } from "node:stream";
import { promisify } from "node:util";
import type { ClientChannel, PseudoTtyOptions } from "ssh2";
import type { Text } from "../../common/language/message.js";
import type { TerminalSize } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { execOnMachine } from "./exec.js";
import { logIn, startIfWelcome } from "./login.js";
import { isMachineRunning, machineNoticeSince } from "./machines.js";
import { noticeSince } from "./notice.js";

const TERM = "xterm-256color";
/** Until the page tells its own. */
export const FIRST_SIZE = { columns: 80, rows: 24 };
const NOTE_PID_AND_LOG_IN = `echo $$ >"$0"; export TERM=${TERM}; exec bash --login`;
const HANG_UP_WHEN_INPUT_ENDS = 'read -r _; read -r pid <"$0"; rm -f "$0"; kill -HUP "$pid"';

export interface RemoteShell {
  input: Writable;
  output: Readable;
  /** With the reason, if the shell did not end by itself. */
  ended: Promise<Text | undefined>;
  resize(size: TerminalSize): void;
  close(): void;
}

/** Over SSH, which ends the shell with the connection. The pod must be awake. */
export async function openPodShell(attempt: Attempt): Promise<RemoteShell> {
  const client = await logIn(attempt);
  const openedAt = attempt.app.clock();
  const open = promisify<PseudoTtyOptions, ClientChannel>((window, done) => client.shell(window, done));
  const channel = await open({ term: TERM }).catch((error) => {
    client.end();
    throw error;
  });
  channel.on("error", () => {}).on("close", () => client.end());
  return {
    input: channel,
    output: channel,
    ended: new Promise((closed) => channel.on("close", closed)).then(() => noticeSince(attempt, openedAt)),
    resize: ({ columns, rows }) => channel.setWindow(rows, columns, 0, 0),
    close: () => channel.close(),
  };
}

/**
 * Starts the machine if it is stopped. Its sshd is the learner's to break, so the shell is a bare exec. With a terminal
 * that outlives its connection, so a second exec without one watches its own, and hangs the shell up.
 */
export async function openMachineShell(attempt: Attempt, name: string): Promise<RemoteShell> {
  if (!(await isMachineRunning(attempt, name))) await startIfWelcome(attempt);
  const pidFile = `/dev/shm/lab-shell-${randomUUID()}`;
  const watcher = await execOnMachine(attempt, name, ["sh", "-c", HANG_UP_WHEN_INPUT_ENDS, pidFile]);
  const shell = await execOnMachine(attempt, name, ["sh", "-c", NOTE_PID_AND_LOG_IN, pidFile], FIRST_SIZE).catch(
    (error) => {
      watcher.disconnect();
      throw error;
    },
  );
  const openedAt = attempt.app.clock();
  return {
    input: shell.stdin,
    output: shell.stdout,
    ended: shell.exitCode.then(() => {
      watcher.disconnect();
      return machineNoticeSince(attempt, name, openedAt);
    }),
    resize: shell.resize,
    close: shell.disconnect,
  };
}
