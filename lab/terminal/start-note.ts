import { type Text, t } from "../../common/language/message.js";
import type { Attempt } from "../model/attempt.js";
import { awaitsStart } from "../workspace/start-step.js";
import { tell } from "./speaking.js";
import type { Terminal } from "./terminal.js";

/** Undefined unless the step of that number has yet to be started. */
export function noteOnStart(attempt: Attempt, number: number | undefined): Text | undefined {
  const step = attempt.exercise().steps[(number ?? 0) - 1];
  if (!step || !awaitsStart(attempt, step)) return undefined;
  return t("Step {step} has not been started yet: `lab start {step}` sets it up.", { step: step.number });
}

/** As a paragraph of its own. */
export function remindToStart(terminal: Terminal, attempt: Attempt, number: number): void {
  const note = noteOnStart(attempt, number);
  if (!note) return;
  terminal.out("\n");
  tell(terminal, note);
}
