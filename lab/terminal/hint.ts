import { t } from "../../common/language/message.js";
import { stepNumbered } from "../../grader/exercise/exercise.js";
import { SOURCE_LANGUAGE } from "../../grader/exercise/lessons.js";
import { askHint } from "../grading/hint.js";
import type { Invocation } from "./invocation.js";
import { renderMarkdown } from "./markdown/render.js";
import { tell } from "./tell.js";
import { wordsFor } from "./terminal.js";

export async function hint({ attempt, terminal, steps, signal }: Invocation): Promise<number> {
  const exercise = attempt.exercise();
  const [asked] = steps.map((each) => stepNumbered(exercise, each).number);
  const turn = { signal, progress: terminal.progress };
  const { step, text, position } = await askHint(
    attempt,
    asked,
    terminal.screen.language?.code ?? SOURCE_LANGUAGE,
    turn,
  );
  if (position) {
    tell(terminal, t("Step {step}, hint {number} of {of}, towards: {check}", { step, ...position }));
    terminal.out("\n");
  }
  terminal.out(renderMarkdown(text, terminal.screen));
  if (position && position.number < position.of)
    terminal.out(
      `\n${wordsFor(terminal, t("`{command}` again gives the next one.", { command: `lab hint${asked ? ` ${asked}` : ""}` }))}\n`,
    );
  return 0;
}
