import { codeOf, InputError } from "../../common/errors.js";
import { say } from "../../common/language/message.js";
import { oneLine, printable } from "../../common/text.js";
import type { Screen } from "../../grader/report/text.js";
import type { Terminal } from "../terminal/terminal.js";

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

/** For `.catch`, when writing a file that the user named. */
export function explainUnwritable(file: string): (error: unknown) => never {
  return (error) => {
    throw codeOf(error)
      ? new InputError(
          `Cannot write ${file} (${codeOf(error)}).`,
          "Name a file in a folder that exists, has room and is yours.",
        )
      : error;
  };
}
