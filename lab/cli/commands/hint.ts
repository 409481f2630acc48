import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { chooseLanguage } from "../../../grader/exercise/lessons.js";
import { wrapped } from "../../../grader/report/text.js";
import { askHint } from "../../app/hint.js";
import { renderMarkdown } from "../../terminal/markdown/render.js";
import { type Desk, gradeAt, hostDesk } from "../desk.js";
import type { PodOptions } from "../options.js";

export async function perform(desk: Desk): Promise<number> {
  const { pod, terminal } = desk;
  const [asked] = desk.steps.map((each) => stepNumbered(pod.exercise, each).number);
  const language = chooseLanguage(pod.exercise, desk.language);
  const { step, text, position } = await askHint(pod, asked, language, (steps) => gradeAt(desk, steps));
  if (position) {
    const heading = `Step ${step}, hint ${position.number} of ${position.of}, towards: ${position.check}`;
    terminal.out(`${wrapped(heading, terminal.screen.columns)}\n\n`);
  }
  terminal.out(renderMarkdown(text, terminal.screen));
  if (position && position.number < position.of)
    terminal.out(`\n\`lab hint${asked ? ` ${asked}` : ""}\` again gives the next one.\n`);
  return 0;
}

export async function run(step: string | undefined, options: PodOptions): Promise<number> {
  return perform(await hostDesk([step], options));
}
