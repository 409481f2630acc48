import { InputError } from "../../common/errors.js";
import { sentences, type Text, t } from "../../common/language/message.js";
import { shellWord } from "../../common/shell-word.js";
import type { Assignment } from "../model/assignment.js";
import type { MissedDeadline } from "../scoring/score.js";
import { shownTime, typedTime } from "../scoring/times.js";
import type { Actor } from "../store/audit-log.js";
import { extend } from "./adjust.js";
import { markFor } from "./gradebook.js";

export function describeMissedDeadline(
  { name, zone }: Assignment,
  id: string,
  { deadline, savedAt }: MissedDeadline,
): Text {
  const forgive = `lab class extend ${shellWord(id)} --exercise ${name} --due "${typedTime(savedAt, zone)}"`;
  const times = { deadline: shownTime(deadline, zone), savedAt: shownTime(savedAt, zone) };
  return sentences(
    `The time of the work is uncertain: it changed after the deadline of ${times.deadline}, and nothing was saved then, so it counts as of ${times.savedAt}.`,
    t("To count it as on time, run `{forgive}`.", { forgive }),
  );
}

/** Counts the work as on time, by an extension to when it was saved. */
export function countAsOnTime(assignment: Assignment, id: string, actor: Actor): ReturnType<typeof extend> {
  const { uncertain } = markFor(assignment, id);
  if (!uncertain)
    throw new InputError(`The time of the work of ${assignment.nameFor(id)} is not in doubt.`, "Reload the page.");
  const reason = actor.reason ?? "Nothing was saved at the deadline.";
  return extend(assignment, [id], typedTime(uncertain.savedAt, assignment.zone), { ...actor, reason });
}
