import { t } from "../../common/language/message.js";
import { isWeighted } from "../../grader/report/report.js";
import { stepLines } from "../../grader/report/text.js";
import { inLanguage } from "../../grader/report/wording.js";
import { standingOf } from "../grading/standing.js";
import { noteOnStart } from "./start-note.js";
import { type Invocation, printJson, wordsFor } from "./terminal.js";

export async function steps({ attempt, terminal, format }: Invocation): Promise<void> {
  const { name } = attempt.exercise();
  const { current, gradedAt, points, possible, stepPoints, ...standing } = standingOf(attempt);
  const rows = standing.steps.map((step, index) => ({
    ...inLanguage(step, terminal.screen.language),
    points: stepPoints[index] ?? 0,
  }));
  const [passed, total] = [rows.filter(({ status }) => status === "pass").length, rows.length];
  if (format === "json")
    return printJson(terminal, { exercise: name, passed, total, points, possible, current, gradedAt, steps: rows });
  const withPoints = isWeighted(standing.steps);
  const earned = withPoints
    ? t("{points} of {possible, plural, one {# point} other {# points}} earned", { points, possible })
    : t("{points, plural, one {# point} other {# points}} earned", { points });
  const heading = gradedAt
    ? t("{name}: {passed}/{total} passed at the last grade, {earned}", { name, passed, total, earned })
    : t("{name}: {passed}/{total} passed, {earned}", { name, passed, total, earned });
  const next = current
    ? t("Next: step {current}. `lab show` is its lesson, `lab grade` checks it, `lab hint` helps.", { current })
    : t("Every step passes. Well done.");
  const lines = stepLines(rows, terminal.screen, withPoints);
  const closing = [next, noteOnStart(attempt, current) ?? []].flat().map((text) => wordsFor(terminal, text));
  terminal.out(`${[wordsFor(terminal, heading), ...lines, "", ...closing].join("\n")}\n`);
}
