// What the instructor should know of their edits to an exercise.

import { debugError } from "../../common/debug.js";
import { type Text, t } from "../../common/language/message.js";
import { findExercise, folderOf } from "../exercises/find.js";
import type { Version } from "../exercises/version.js";
import type { Assignment } from "../model/assignment.js";

function isEdited({ terms }: Assignment, { digest }: Version): boolean {
  try {
    return folderOf(terms.reference) !== undefined && findExercise(terms.reference).digest !== digest;
  } catch (error) {
    debugError(error);
    return true;
  }
}

export function editNoticesOf(assignment: Assignment): Text[] {
  const { name, ledger } = assignment;
  const versions = assignment.versions.all();
  const [present] = versions;
  if (!present) return [];
  // An edit of lessons and hints alone does not count, since it changes no verdict.
  const others = versions.filter(({ grading }) => grading !== present.grading).map(({ digest }) => digest);
  const command = (word: string): string => `lab class ${word}${assignment.option()}`;
  return [
    isEdited(assignment, present) &&
      t("The folder of {name} has changes that the class does not have yet. `{command}` publishes them.", {
        name,
        command: command("publish"),
      }),
    others.length > 0 &&
      ledger.isJudgedBy(others) &&
      t("{name} was edited after some of its submissions were graded. Their points stand until `{command}`.", {
        name,
        command: command("regrade"),
      }),
  ].flatMap((notice) => notice || []);
}
