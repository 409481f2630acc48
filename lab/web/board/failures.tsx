import { useState } from "preact/hooks";
import type { Overview } from "../../server/http/api.js";
import { countOf, labelOf } from "./learner.js";

const MAX_FAILURES = 12;
const FIRST_NAMED = 6;

interface Props {
  overview: Overview;
  onSelect(ids: string[]): void;
  onOpen(id: string): void;
}

function Names({ ids, overview, onOpen }: Omit<Props, "onSelect"> & { ids: string[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = new Set(showsAll ? ids : ids.slice(0, FIRST_NAMED));
  return (
    <p class="names">
      {overview.learners
        .filter(({ id }) => shown.has(id))
        .map((learner) => (
          <button
            key={learner.id}
            type="button"
            title={`The report of ${labelOf(learner)}`}
            onClick={() => onOpen(learner.id)}
          >
            {learner.name || learner.id}
          </button>
        ))}
      {ids.length > FIRST_NAMED && (
        <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "fewer" : `and ${ids.length - FIRST_NAMED} more`}
        </button>
      )}
    </p>
  );
}

export function Failures({ overview, onSelect, onOpen }: Props) {
  const { failures, steps } = overview;
  return (
    <section class="side" aria-label="Commonest failures">
      <h2>Commonest failures</h2>
      {failures.length === 0 && <p class="muted">No one has a failing step.</p>}
      {failures.slice(0, MAX_FAILURES).map(({ step, message, learners }) => (
        <div key={`${step} ${message}`} class="card">
          <div class="row">
            <h3 class="grow">
              Step {step}: {steps[step - 1]?.title}
            </h3>
            <button type="button" class="link" title="Select them" onClick={() => onSelect(learners)}>
              {countOf(learners.length)}
            </button>
          </div>
          <p>{message}</p>
          <Names ids={learners} overview={overview} onOpen={onOpen} />
        </div>
      ))}
      {failures.length > MAX_FAILURES && <p class="muted">And {failures.length - MAX_FAILURES} rarer ones.</p>}
    </section>
  );
}
