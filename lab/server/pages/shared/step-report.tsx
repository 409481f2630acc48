import type { StepView } from "../../http/api.js";
import { Mark } from "./mark.js";

interface Props {
  step: StepView;
  onOpen(path: string, line?: number): void;
}

function Evidence({ step, onOpen }: Props) {
  const { file, line } = step.checks.find(({ status }) => status === "fail") ?? {};
  if (step.details.length === 0) return null;
  return (
    <div class="evidence">
      {step.details.map(({ label, text, tone }, index) => (
        <div key={index} class={tone}>
          <span class="muted">{label}</span>
          {label === "file" && file ? (
            <button type="button" class="link" title="Open this file" onClick={() => onOpen(file, line)}>
              {text}
            </button>
          ) : (
            <span>{text}</span>
          )}
        </div>
      ))}
    </div>
  );
}

export function StepReport({ step, onOpen }: Props) {
  const failure = step.checks.find(({ status }) => status === "fail");
  return (
    <div class="report">
      {step.status === "todo" && <p class="muted">Not begun.</p>}
      {step.given && <p class="muted">Given by a catch-up, so it earns no points.</p>}
      {step.blockedBy && <p>Fix step {step.blockedBy} first: the cause is reported there.</p>}
      {failure && <p class="cause">{failure.message}</p>}
      <Evidence step={step} onOpen={onOpen} />
      <ul class="plain">
        {step.checks.map((check, index) => (
          <li key={index}>
            <Mark of={check} /> {check.title}
          </li>
        ))}
      </ul>
      {step.notes.map((note) => (
        <p key={note} class="muted">
          Note: {note}
        </p>
      ))}
    </div>
  );
}
