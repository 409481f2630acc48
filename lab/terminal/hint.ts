import { stepNumbered } from "../../grader/exercise/exercise.js";
import { chooseLanguage } from "../../grader/exercise/lessons.js";
import { wrapped } from "../../grader/report/text.js";
import { askHint } from "../app/hint.js";
import type { Invocation } from "./invocation.js";
import { renderMarkdown } from "./markdown/render.js";

export async function hint({ learner, terminal, steps, language, signal }: Invocation): Promise<number> {
  const { exercise } = learner;
  const [asked] = steps.map((each) => stepNumbered(exercise, each).number);
  const turn = { signal, progress: terminal.progress };
  const { step, text, position } = await askHint(learner, asked, chooseLanguage(exercise, language), turn);
  if (position) {
    const heading = `Step ${step}, hint ${position.number} of ${position.of}, towards: ${position.check}`;
    terminal.out(`${wrapped(heading, terminal.screen.columns)}\n\n`);
  }
  terminal.out(renderMarkdown(text, terminal.screen));
  if (position && position.number < position.of)
    terminal.out(`\n\`lab hint${asked ? ` ${asked}` : ""}\` again gives the next one.\n`);
  return 0;
}
