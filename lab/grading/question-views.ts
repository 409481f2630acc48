// Questions as a learner may see them. Only this leaves the host, and it has no field for a right answer.

import { authored, type Language, say } from "../../common/language/message.js";
import type { Step } from "../../grader/exercise/schema.js";
import type { AnswerSheet } from "../../grader/kinds/question/answers-file.js";
import { labelsOf } from "../../grader/kinds/question/matching.js";
import { type Tally, talliesOf } from "../../grader/kinds/question/tally.js";

export interface QuestionView extends Pick<Tally, "state" | "left"> {
  /** Among its step's questions, from 1. */
  number: number;
  ask: string;
  /** A choice with no label is named by its text. */
  choices?: { label?: string; text: string }[];
  /** The learner's last. */
  answer?: string;
}

export function questionViews(step: Step, sheet: AnswerSheet, language?: Language): QuestionView[] {
  const worded = (text: string): string => say(authored(text), language);
  return talliesOf(step, sheet).map(({ question: { number, ask, choices }, state, tried, left }) => {
    const [labels, last] = [labelsOf(choices ?? []), tried.at(-1)];
    return {
      number,
      ask: worded(ask),
      choices: choices?.map((choice, index) => ({ label: labels[index], text: worded(choice) })),
      state,
      left,
      answer: choices && last ? worded(last) : last,
    };
  });
}
