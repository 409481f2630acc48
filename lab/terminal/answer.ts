import { t } from "../../common/language/message.js";
import { stepNumbered } from "../../grader/exercise/exercise.js";
import { isSettled } from "../../grader/kinds/question/tally.js";
import { giveAnswer } from "../grading/answer.js";
import { questionViews } from "../grading/question-views.js";
import { sheetOf } from "../workspace/answer-sheet.js";
import { noteOnLateness } from "./grade.js";
import { printQuestion } from "./questions.js";
import { tell } from "./speaking.js";
import type { Invocation } from "./terminal.js";

type Options = { text?: string; question?: string };

/** Returns the exit code. */
export async function answer({
  attempt,
  terminal,
  steps: [asked = ""],
  text = "",
  question,
}: Invocation & Options): Promise<number> {
  const step = stepNumbered(attempt.exercise(), asked);
  const { isRight, message } = await giveAnswer(attempt, { step: step.number, question, text });
  tell(terminal, message);
  const late = noteOnLateness(attempt);
  if (late) tell(terminal, late);
  if (!isRight) return 1;
  const questions = questionViews(step, sheetOf(attempt), terminal.screen.language);
  const next = questions.find(({ state }) => state === "open");
  if (next) printQuestion(terminal, step.number, next, questions.length);
  else if (questions.every(isSettled))
    tell(terminal, t("Next: `lab grade {step}` checks the whole step.", { step: step.number }));
  return 0;
}
