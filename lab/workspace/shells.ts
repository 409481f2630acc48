// Shells for a server to hold. Each ends when the server goes, even if that is killed.

import type { Readable, Writable } from "node:stream";
import { promisify } from "node:util";
import type { ClientChannel, PseudoTtyOptions } from "ssh2";
import type { Text } from "../../common/language/message.js";
import { POD_NAME } from "../../grader/exercise/machines.js";
import type { TerminalSize } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";
import { logIn } from "./login.js";
import { logInToMachine } from "./machine-login.js";
import { noticeSince } from "./notice.js";

const TERM = "xterm-256color";
/** Until the page tells its own. */
export const FIRST_SIZE = { columns: 80, rows: 24 };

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
  // Or the pod would send this login on to the machine.
  const env = attempt.exercise().login ? { LAB_MACHINE: POD_NAME } : undefined;
  const open = promisify<PseudoTtyOptions, ClientChannel>((window, done) => client.shell(window, { env }, done));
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

/** Starts the machine if it is stopped. */
export async function openMachineShell(attempt: Attempt, name: string): Promise<RemoteShell> {
  const shell = await logInToMachine(attempt, name, { size: FIRST_SIZE, variables: { TERM } });
  return {
    input: shell.stdin,
    output: shell.stdout,
    ended: shell.cutOff,
    resize: shell.resize,
    close: shell.disconnect,
  };
}
