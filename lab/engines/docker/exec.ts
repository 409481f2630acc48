import { Transform, type Writable } from "node:stream";
import type Docker from "dockerode";
import pRetry from "p-retry";
import { logUpgrade } from "../call-log.js";
import type { PodProcess, TerminalSize } from "../engine.js";
import { splitOutput } from "./streams.js";

const LOST = 255;

// For a connection that cannot be half closed: input goes in frames, and an empty one stands for its end.
// head reads no more than it is asked for. The reader has no error output, which would keep the exec open.
const UNFRAME = 'exec "$@" < <(exec 2>/dev/null; while read -r size && ((size)); do head -c "$size" || exit; done)';

const withUnframedInput = (command: string[]): string[] => ["bash", "-c", UNFRAME, "lab", ...command];

function framedInput(connection: Writable): Writable {
  const input = new Transform({
    transform: (chunk: Buffer, _encoding, done) =>
      done(null, chunk.length > 0 ? Buffer.concat([Buffer.from(`${chunk.length}\n`), chunk]) : undefined),
    flush: (done) => done(null, "0\n"),
  });
  input.pipe(connection, { end: false });
  connection.on("close", () => input.destroy());
  return input;
}

class StillRunning extends Error {}

/** The engine closes the stream a moment before it records the exit code. */
function exitCodeOf(exec: Docker.Exec): Promise<number> {
  const recorded = async (): Promise<number> => {
    const { Running, ExitCode } = await exec.inspect();
    if (Running) throw new StillRunning();
    return ExitCode ?? LOST;
  };
  return pRetry(recorded, {
    retries: 100,
    factor: 1,
    minTimeout: 20,
    shouldRetry: ({ error }) => error instanceof StillRunning,
  });
}

export async function execIn(
  container: Docker.Container,
  command: string[],
  canHalfClose: boolean,
  terminal?: TerminalSize,
): Promise<PodProcess> {
  const Tty = terminal !== undefined;
  // A terminal's input is never ended.
  const isFramed = !canHalfClose && !Tty;
  const Env = Tty ? ["TERM=xterm-256color"] : [];
  const exec = await container.exec({
    Cmd: isFramed ? withUnframedInput(command) : command,
    Env,
    Tty,
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
  });
  const connection = await logUpgrade("POST", `/exec/${exec.id}/start`, exec.start({ hijack: true, stdin: true, Tty }));
  const { stdout, stderr, ended } = splitOutput(connection, Tty);
  let disconnected = false;
  let resized: Promise<unknown> = Promise.resolve();
  // One at a time, or the engine may apply an earlier size last. It fails only if the process has just ended.
  const resize = ({ columns, rows }: TerminalSize): void => {
    resized = resized.then(() => exec.resize({ w: columns, h: rows })).catch(() => {});
  };
  if (terminal) resize(terminal);
  return {
    stdin: isFramed ? framedInput(connection) : connection,
    stdout,
    stderr,
    resize,
    exitCode: ended.then(() => (disconnected ? LOST : exitCodeOf(exec))).catch(() => LOST),
    disconnect() {
      disconnected = true;
      connection.destroy(new Error("disconnected"));
    },
  };
}
