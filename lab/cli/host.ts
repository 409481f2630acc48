import { type Clock, systemClock } from "../../common/clock.js";
import { say } from "../../common/language/message.js";
import { oneLine, printable } from "../../common/text.js";
import type { Screen } from "../../grader/report/text.js";
import { INTERRUPTED, type Terminal } from "../terminal/terminal.js";

const CLEAR_LINE = "\r\x1b[K";

export interface Streams {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
  stderr: NodeJS.WriteStream;
}

export interface HostTerminal extends Terminal {
  /** For before a write straight to a stream. */
  clearProgress(): void;
}

export interface Host {
  streams: Streams;
  terminal: HostTerminal;
  clock: Clock;
  /** Fires at the first Ctrl-C, so that the command can clean up. */
  interruption(): AbortSignal;
}

export function terminalOn({ stdout, stderr }: Streams): HostTerminal {
  let detailShown = false;
  const clearProgress = (): void => {
    if (detailShown) stderr.write(CLEAR_LINE);
    detailShown = false;
  };
  const write = (stream: NodeJS.WriteStream, text: string): void => {
    clearProgress();
    stream.write(text);
  };
  return {
    get screen(): Screen {
      const colour = Boolean(stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
      return { columns: stdout.columns || 80, colour };
    },
    isLive: Boolean(stdout.isTTY && stderr.isTTY) && process.env.TERM !== "dumb",
    out: (text) => write(stdout, text),
    err: (text) => write(stderr, text),
    progress: {
      step: (text) => write(stderr, `${printable(say(text))}\n`),
      detail(text) {
        if (!stderr.isTTY) return;
        write(stderr, `    ${oneLine(say(text))}`.slice(0, (stderr.columns || 80) - 1));
        detailShown = true;
      },
    },
    clearProgress,
  };
}

export function hostLocale(): string[] {
  return ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].map((name) => process.env[name] ?? "");
}

/** A second Ctrl-C ends the process at once. */
function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => (controller.signal.aborted ? process.exit(INTERRUPTED) : controller.abort()));
  return controller.signal;
}

export function processHost(): Host {
  let interrupted: AbortSignal | undefined;
  return {
    streams: process,
    terminal: terminalOn(process),
    clock: systemClock,
    interruption: () => (interrupted ??= catchInterrupts()),
  };
}
