import { type FileState, MAX_READ_BYTES } from "../../common/workspace/workspace.js";
import type { Expectation, Fault } from "./expectation.js";
import { match } from "./matching/match.js";

/** Why there is no text to read. It follows the file's name, as in "ansible.cfg is missing". */
export function whyUnreadable({ type }: FileState): string | undefined {
  return {
    file: undefined,
    missing: "is missing",
    outside: "is a link to a place outside the workspace, and only the workspace is graded",
    unreadable: `cannot be read: it is over ${MAX_READ_BYTES >> 20} MB, a loop of links or not a regular file`,
    directory: "is a folder, not a file",
  }[type];
}

export async function fileFault(expectation: Expectation, state: FileState): Promise<Fault | undefined> {
  if (expectation.absent) return state.type === "missing" ? undefined : { problem: "should not exist" };
  if (state.type !== "file") return { problem: whyUnreadable(state) ?? "" };
  const mode = state.mode.toString(8).padStart(4, "0");
  if (expectation.mode && expectation.mode.padStart(4, "0") !== mode) {
    return { problem: "has the wrong mode", expected: expectation.mode, actual: mode };
  }
  return match("textFault", expectation, state.text);
}

/** The first file that is not as expected. */
export async function firstFault(
  expectations: Record<string, Expectation>,
  stateOf: (path: string) => FileState | undefined,
): Promise<(Fault & { file: string }) | undefined> {
  for (const [file, expectation] of Object.entries(expectations)) {
    const fault = await fileFault(expectation, stateOf(file) ?? { type: "missing" });
    if (fault) return { ...fault, file };
  }
  return undefined;
}
