import type { Context } from "hono";
import { languageNamed } from "../../../common/language/catalogues.js";
import { ENGLISH, type Language } from "../../../common/language/message.js";

/** English, with the board's buttons in place of commands. */
export const BOARD: Language = {
  ...ENGLISH,
  catalogue: {
    "{command} lists them.": "The Snapshots tab lists them.",
    "Start it with {command}.": "It starts when its learner logs in, or when you join its terminal.",
    "Run {command} to finish it. No work is lost.": "Reset it, or restore a snapshot. No work is lost.",
    "`lab class admit` lets them in again.": "“New link…” lets them in again.",
    "To count it as on time, run `{forgive}`.": "“Count it as on time”, in their details, settles that.",
    "The folder of {name} has changes that the class does not have yet. `{command}` publishes them.":
      "The folder of {name} has changes that the class does not have yet. `{command}` publishes them, and so does “Regrade…”.",
    "{name} was edited after some of its submissions were graded. Their points stand until `{command}`.":
      "{name} was edited after some of its submissions were graded. Their points stand until you use “Regrade…”.",
    "The instructor fixes it with `lab class reset {whose} --skip-large`, then `lab class restore {whose}`.":
      "Use “Reset…” with “Go on if a workspace is too large”, and then “Restore…”.",
    "Delete what you do not need and try again, or add --skip-large to save what fits and lose the rest.":
      "Try again with “Go on if a workspace is too large”, to save what fits and lose the rest.",
  },
};

/** Of an answer's errors. A page names its own in a header, and a program gets English. */
export function languageAskedIn(context: Context): Language {
  const asked = context.req.header("Lab-Language") ?? "";
  return asked === "board" ? BOARD : languageNamed(asked);
}
