import { useState } from "preact/hooks";
import type { LessonView, ProgressView } from "../../server/http/api.js";
import { podUrl } from "../shared/http.js";
import { Mark, wordFor } from "../shared/mark.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { t } from "../shared/words.js";
import { Checker, type CheckerProps } from "./checker.js";
import { Prose } from "./prose.js";

interface Props extends Omit<CheckerProps, "step" | "onNext"> {
  progress: ProgressView;
}

export function Guide({ progress, ...shared }: Props) {
  const { id, language } = shared;
  const { steps, current, gradedAt } = progress;
  const key = `lab-step-${id}`;
  const [number, setNumber] = useState(() =>
    Math.min(Number(sessionStorage.getItem(key) ?? (gradedAt ? (current ?? steps.length) : 0)), steps.length),
  );
  const show = (chosen: number): void => {
    sessionStorage.setItem(key, String(chosen));
    setNumber(chosen);
  };
  const lesson = useFetched<LessonView>(podUrl(id, `lessons/${number}`, { lang: language }), progress);
  const step = steps[number - 1];
  return (
    <>
      <nav class="steps" aria-label={t("Steps")}>
        <button type="button" aria-current={number === 0 && "step"} onClick={() => show(0)}>
          {t("Intro")}
        </button>
        {steps.map((each) => (
          <button
            key={each.number}
            type="button"
            title={each.title}
            aria-label={t("Step {number}: {title}, {status}", {
              number: each.number,
              title: each.title,
              status: wordFor(each),
            })}
            aria-current={number === each.number && "step"}
            onClick={() => show(each.number)}
          >
            {each.number}
            {each.status !== "todo" && <Mark of={each} />}
          </button>
        ))}
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <article key={`lesson ${number}`} class="lesson" lang={language} tabIndex={0}>
        {lesson.value ? <Prose html={lesson.value.html} /> : <Problem text={lesson.error} />}
      </article>
      {step ? (
        <Checker
          key={number}
          {...shared}
          step={step}
          onNext={number < steps.length ? () => show(number + 1) : undefined}
        />
      ) : (
        <div class="actions row">
          <button type="button" class="primary" onClick={() => show(current ?? 1)}>
            {t("Go to step {number}", { number: current ?? 1 })}
          </button>
        </div>
      )}
    </>
  );
}
