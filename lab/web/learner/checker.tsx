import { useEffect, useState } from "preact/hooks";
import type { HintView, ProgressView, StepView } from "../../server/http/api.js";
import { podUrl, request } from "../shared/http.js";
import { Mark } from "../shared/mark.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { StepReport } from "../shared/step-report.js";
import { t } from "../shared/words.js";
import { Prose } from "./prose.js";

export interface CheckerProps {
  id: string;
  language: string;
  step: StepView;
  /** Changes when the cause of an error may have gone. */
  circumstances: unknown;
  saveAll(): Promise<boolean>;
  onGraded(progress: ProgressView): void;
  onOpen(path: string, line?: number): void;
  onNext?(): void;
}

const verdictOn = ({ number, status }: StepView): string =>
  ({
    pass: t("Step {number} passes", { number }),
    fail: t("Step {number} does not pass yet", { number }),
    todo: t("Step {number} is not begun", { number }),
  })[status];

export function Checker({ id, language, step, circumstances, saveAll, onGraded, onOpen, onNext }: CheckerProps) {
  const { busy, error, run } = useTask(circumstances);
  const [hint, setHint] = useState<HintView>();
  useEffect(() => setHint(undefined), [language]);
  const [wanted, setWanted] = useState<boolean>();
  const shown = wanted ?? step.status === "fail";
  const ask = <Answer,>(route: string, body: object, use: (answer: Answer) => void) =>
    run(async () => {
      if (!(await saveAll())) throw new Error(t("Nothing was checked, because a file could not be saved."));
      use(await request<Answer>("POST", podUrl(id, route, { lang: language }), body));
      setWanted(true);
    });
  const check = (steps?: number[]) =>
    ask<ProgressView>("grade", { steps }, (progress) => {
      setHint(undefined);
      onGraded(progress);
    });
  return (
    <>
      {shown && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section key={hint} class="result" aria-label={t("Report")} aria-busy={busy} tabIndex={0}>
          {hint && step.status !== "pass" && (
            <div class="hint" role="alert">
              <h2>{hint.position ? t("Hint {number} of {of}", hint.position) : t("Hint")}</h2>
              <div lang={language}>
                <Prose html={hint.html} />
              </div>
            </div>
          )}
          <h2 class="row">
            <Mark of={step} /> {verdictOn(step)}
          </h2>
          <StepReport step={step} onOpen={onOpen} />
        </section>
      )}
      <Problem text={error} />
      <div class="actions row">
        <button type="button" class="primary" aria-disabled={busy} onClick={() => check([step.number])}>
          {t("Check step {number}", { number: step.number })}
        </button>
        <button type="button" aria-disabled={busy} onClick={() => check()}>
          {t("Check all")}
        </button>
        {step.status !== "pass" && (
          <button type="button" aria-disabled={busy} onClick={() => ask("hints", { step: step.number }, setHint)}>
            {hint ? t("Next hint") : t("Hint")}
          </button>
        )}
        {step.status === "pass" && onNext && (
          <button type="button" onClick={onNext}>
            {t("Next step")}
          </button>
        )}
        <span class="muted grow clipped" role="status">
          {busy
            ? t("Checking…")
            : { pass: step.given ? t("Given") : t("Passed"), fail: t("Not yet"), todo: "" }[step.status]}
        </span>
        {(shown || step.status !== "todo") && (
          <button type="button" class="quiet" onClick={() => setWanted(!shown)}>
            {shown ? t("Hide report") : t("Show report")}
          </button>
        )}
      </div>
    </>
  );
}
