import { debugError } from "../../common/debug.js";
import { asLabError, InputError } from "../../common/errors.js";
import { oneLine } from "../../common/text.js";

export function log(text: string): void {
  process.stderr.write(`${new Date().toLocaleString("sv")} ${oneLine(text)}\n`);
}

/** Logs what went wrong on our side. A person's own mistake is told to them alone. */
export function logFailure(during: string, error: unknown): void {
  if (error instanceof InputError) return;
  const { message, fix } = asLabError(error);
  log(`${during}: ${message} ${fix}`);
  debugError(error);
}

/** One connection's unforeseen error is logged, and the others go on. */
export function outliveStrayErrors(): void {
  process.removeAllListeners("uncaughtException").on("uncaughtException", (error) => logFailure("Unforeseen", error));
}
