import { html } from "hono/html";
import { Marked } from "marked";
import { chooseLanguage, titleOf } from "../../../grader/exercise/lessons.js";
import { detailsOf } from "../../../grader/report/details.js";
import { failureOf } from "../../../grader/report/report.js";
import type { Pod } from "../../pods/pod.js";
import { currentStep, readProgress } from "../../pods/progress.js";
import { highlight } from "../../terminal/highlight.js";
import type { ProgressView } from "./api.js";

/** An exercise may come from a stranger: its raw HTML is shown as text, and it loads nothing. */
const markdown = new Marked({
  renderer: {
    code: ({ text, lang }) => `<pre><code>${highlight(text, lang)}</code></pre>\n`,
    html: ({ text }) => highlight(text),
    image: ({ text }) => highlight(text),
    text: (token) => ("escaped" in token && token.escaped ? highlight(token.text) : false),
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      return /^https?:\/\//.test(href)
        ? `${html`<a href="${href}" target="_blank" rel="noreferrer">`}${text}</a>`
        : text;
    },
  },
});

export function markdownView(text: string): string {
  return markdown.parse(text, { async: false });
}

export function languageFor(pod: Pod, wished: string | null | undefined): string {
  return chooseLanguage(pod.exercise, { locale: [wished ?? ""] });
}

export function progressView(pod: Pod, wished: string | null | undefined): ProgressView {
  const { exercise } = pod;
  const { steps, gradedAt } = readProgress(pod.progress, exercise);
  const views = steps.map((step) => {
    const failure = failureOf(step);
    return {
      ...step,
      title: titleOf(exercise, step.number, languageFor(pod, wished)),
      details: failure ? detailsOf(failure) : [],
    };
  });
  return { steps: views, current: currentStep(steps)?.number, gradedAt };
}
