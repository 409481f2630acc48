import { createContext, Script } from "node:vm";
import { codeOf } from "../../../common/errors.js";

/** `pattern` is the regular expression that was running when time ran out, if one was. */
export type Timed<Value> = { done: true; value: Value } | { done: false; pattern?: string };

// Nothing but a script's time-out can interrupt a regular expression.
const script = new Script("work()");
const globals = createContext({});
let running: string | undefined;

/** The one place where an author's regular expression meets a learner's text. */
export function testPattern(pattern: string, text: string, flags = ""): boolean {
  running = pattern;
  const found = new RegExp(pattern, flags).test(text);
  running = undefined;
  return found;
}

/** `work` may be cut off anywhere, so it must change nothing. */
export function within<Value>(limitMs: number, work: () => Value): Timed<Value> {
  running = undefined;
  globals.work = work;
  try {
    return { done: true, value: script.runInContext(globals, { timeout: limitMs }) };
  } catch (error) {
    // A pattern that backtracks enough runs out of stack before it runs out of time.
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" || error instanceof RangeError)
      return { done: false, pattern: running };
    throw error;
  } finally {
    globals.work = undefined;
  }
}
