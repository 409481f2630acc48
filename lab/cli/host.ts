import { type Clock, systemClock } from "../../common/clock.js";
import { INTERRUPTED } from "../terminal/terminal.js";
import { type HostTerminal, type Streams, terminalOn } from "./terminal.js";

/** What one command gets from the process that runs it. */
export interface Host {
  streams: Streams;
  terminal: HostTerminal;
  clock: Clock;
  /** Fires at the first Ctrl-C, so that the command can clean up. */
  interruption(): AbortSignal;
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
