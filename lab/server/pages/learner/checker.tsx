import { useState } from "preact/hooks";
import type { HintView, ProgressView, StepView } from "../../http/api.js";
import { podUrl, request } from "../shared/http.js";
import { Mark } from "../shared/mark.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { StepReport } from "../shared/step-report.js";
import { Prose } from "./prose.js";

export interface CheckerProps {
  id: string;
  language: string;
  step: StepView;
  saveAll(): Promise<boolean>;
  onGraded(progress: ProgressView): void;
  onOpen(path: string, line?: number): void;
  onNext?(): void;
}

const VERDICTS = { pass: "passes", fail: "does not pass yet", todo: "is not begun" };

export function Checker({ id, language, step, saveAll, onGraded, onOpen, onNext }: CheckerProps) {
  const { busy, error, run } = useTask();
  const [hint, setHint] = useState<HintView>();
  const [wanted, setWanted] = useState<boolean>();
  const shown = wanted ?? step.status === "fail";
  const ask = <Answer,>(route: string, body: object, use: (answer: Answer) => void) =>
    run(async () => {
      if (!(await saveAll())) throw new Error("Nothing was checked, because a file could not be saved.");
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
        <section key={hint} class="result" aria-label="Report" aria-busy={busy} tabIndex={0}>
          {hint && step.status !== "pass" && (
            <div class="hint" role="alert">
              <h2>{hint.position ? `Hint ${hint.position.number} of ${hint.position.of}` : "Hint"}</h2>
              <div lang={language}>
                <Prose html={hint.html} />
              </div>
            </div>
          )}
          <h2 class="row">
            <Mark of={step} /> Step {step.number} {VERDICTS[step.status]}
          </h2>
          <StepReport step={step} onOpen={onOpen} />
        </section>
      )}
      <Problem text={error} />
      <div class="actions row">
        <button type="button" class="primary" aria-disabled={busy} onClick={() => check([step.number])}>
          Check step {step.number}
        </button>
        <button type="button" aria-disabled={busy} onClick={() => check()}>
          Check all
        </button>
        {step.status !== "pass" && (
          <button type="button" aria-disabled={busy} onClick={() => ask("hints", { step: step.number }, setHint)}>
            {hint ? "Next hint" : "Hint"}
          </button>
        )}
        {step.status === "pass" && onNext && (
          <button type="button" onClick={onNext}>
            Next step
          </button>
        )}
        <span class="muted grow clipped" role="status">
          {busy ? "Checking…" : { pass: step.given ? "Given" : "Passed", fail: "Not yet", todo: "" }[step.status]}
        </span>
        {(shown || step.status !== "todo") && (
          <button type="button" class="quiet" onClick={() => setWanted(!shown)}>
            {shown ? "Hide report" : "Show report"}
          </button>
        )}
      </div>
    </>
  );
}
