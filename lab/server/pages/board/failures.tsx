import type { Overview } from "../../http/api.js";
import { countOf } from "./learner.js";

const MAX_FAILURES = 12;
const MAX_NAMED = 6;

interface Props {
  overview: Overview;
  onSelect(ids: string[]): void;
  onOpen(id: string): void;
}

export function Failures({ overview: { failures, steps }, onSelect, onOpen }: Props) {
  return (
    <section class="side" aria-label="Commonest failures">
      <h2>Commonest failures</h2>
      {failures.length === 0 && <p class="muted">No one has a failing step.</p>}
      {failures.slice(0, MAX_FAILURES).map(({ step, message, learners }) => (
        <div key={`${step} ${message}`} class="card">
          <div class="row">
            <h3 class="grow clipped">
              Step {step}: {steps[step - 1]?.title}
            </h3>
            <button type="button" class="link" title="Select them" onClick={() => onSelect(learners)}>
              {countOf(learners.length)}
            </button>
          </div>
          <p>{message}</p>
          <p class="names">
            {learners.slice(0, MAX_NAMED).map((id) => (
              <button key={id} type="button" onClick={() => onOpen(id)}>
                {id}
              </button>
            ))}
            {learners.length > MAX_NAMED && <span class="muted">and {learners.length - MAX_NAMED} more</span>}
          </p>
        </div>
      ))}
      {failures.length > MAX_FAILURES && <p class="muted">And {failures.length - MAX_FAILURES} rarer ones.</p>}
    </section>
  );
}
