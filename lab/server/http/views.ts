import { html } from "hono/html";
import { Marked } from "marked";
import { chooseLanguage, titleOf } from "../../../grader/exercise/lessons.js";
import { detailsOf } from "../../../grader/report/details.js";
import { failureOf } from "../../../grader/report/report.js";
import type { Learner } from "../../app/learner.js";
import { standingOf } from "../../app/standing.js";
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

export function languageFor({ exercise }: Learner, asked: string | null | undefined): string {
  return chooseLanguage(exercise, { locale: [asked ?? ""] });
}

export function progressView(learner: Learner, asked: string | null | undefined): ProgressView {
  const { exercise } = learner;
  const { steps, current, gradedAt, points } = standingOf(learner);
  const arrived = learner.app.arrivals.of(learner.pod.key);
  const views = steps.map((recorded) => {
    const step = arrived.find(({ id }) => id === recorded.id) ?? recorded;
    const failure = failureOf(step);
    return {
      ...step,
      title: titleOf(exercise, step.number, languageFor(learner, asked)),
      details: failure ? detailsOf(failure) : [],
    };
  });
  return { steps: views, current, gradedAt, points };
}
