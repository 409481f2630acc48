import { counted } from "../../common/text.js";
import { chooseLanguage, titleOf } from "../../grader/exercise/lessons.js";
import { stepLines } from "../../grader/report/text.js";
import { standingOf } from "../app/standing.js";
import type { Invocation } from "./invocation.js";
import { printJson } from "./terminal.js";

export async function steps({ learner, terminal, format, language }: Invocation): Promise<number> {
  const { exercise } = learner;
  const spoken = chooseLanguage(exercise, language);
  const { current, gradedAt, points, stepPoints, ...standing } = standingOf(learner);
  const rows = standing.steps.map((step, index) => ({
    ...step,
    title: titleOf(exercise, step.number, spoken),
    points: stepPoints[index],
  }));
  const passed = rows.filter(({ status }) => status === "pass").length;
  if (format === "json") {
    printJson(terminal, {
      exercise: exercise.name,
      passed,
      total: rows.length,
      points,
      current,
      gradedAt,
      steps: rows,
    });
    return 0;
  }
  const next = current
    ? `Next: step ${current}. \`lab show\` is its lesson, \`lab grade\` checks it, \`lab hint\` helps.`
    : "Every step passes. Well done.";
  const heading = `${exercise.name}: ${passed}/${rows.length} passed${gradedAt ? " at the last grade" : ""}, ${counted(points, "point")} earned`;
  terminal.out(`${[heading, ...stepLines(rows, terminal.screen), "", next].join("\n")}\n`);
  return 0;
}
