import { say, sentences, t } from "../common/language/message.js";
import type { FileState } from "../common/workspace/workspace.js";
import type { Finding } from "./kinds/check.js";

const SHELL_SHEBANG = /^#!.{0,80}\b(ba|da|k|z)?sh\b/;
/** How a shell or `env` reports an interpreter whose name ends in a carriage return. */
const NO_INTERPRETER = /bad interpreter|required file not found|\\r.: No such file/;

function isBroken(path: string, state: FileState, { actual = "", output = "" }: Finding): boolean {
  if (state.type !== "file" || !/^[^\n]*\r\n/.test(state.text)) return false;
  if (path.endsWith(".sh") || SHELL_SHEBANG.test(state.text)) return true;
  return state.text.startsWith("#!") && NO_INTERPRETER.test(say(actual) + output);
}

/** YAML, INI and Python take CRLF, but a script fails on it in ways that never name it. `work` is the failed step's files. */
export function blamingLineEnds(finding: Finding, work: [string, FileState][]): Finding {
  const [path] = work.find(([path, state]) => isBroken(path, state, finding)) ?? [];
  if (path === undefined) return finding;
  const cause = t("{file} has Windows line ends (CRLF), which break a script. Save it with LF line ends first.", {
    file: path,
  });
  return { ...finding, message: sentences(cause, finding.message), harmless: sentences(cause, finding.harmless) };
}
