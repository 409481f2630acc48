import { useEffect, useState } from "preact/hooks";
import type { Overview } from "../../http/api.js";
import { Mark, wordFor } from "../shared/mark.js";
import type { Learner } from "./learner.js";

const CLOCK_TICK_MS = 20_000;
const LEGEND = [{ status: "pass" }, { status: "fail" }, { status: "pass", given: true }, { status: "todo" }] as const;

interface Props {
  steps: Overview["steps"];
  learners: Learner[];
  ticked: ReadonlySet<string>;
  openId?: string;
  onTick(ids: ReadonlySet<string>): void;
  onOpen(id: string): void;
}

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), CLOCK_TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function durationOf(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return "<1 min";
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${Math.floor(minutes / 1440)} days`;
}

export function Grid({ steps, learners, ticked, openId, onTick, onOpen }: Props) {
  const now = useNow();
  const tickedCount = learners.filter(({ id }) => ticked.has(id)).length;
  const allTicked = tickedCount > 0 && tickedCount === learners.length;
  const toggle = (id: string): void => {
    const next = new Set(ticked);
    if (!next.delete(id)) next.add(id);
    onTick(next);
  };
  return (
    <div class="grid">
      <table>
        <thead>
          <tr>
            <th class="tick">
              <input
                type="checkbox"
                aria-label="Select all shown"
                checked={allTicked}
                indeterminate={tickedCount > 0 && !allTicked}
                onChange={() => onTick(new Set(allTicked ? [] : learners.map(({ id }) => id)))}
              />
            </th>
            <th scope="col">Learner</th>
            {steps.map(({ number, title }) => (
              <th key={number} scope="col" class="step" title={title} aria-label={`Step ${number}: ${title}`}>
                {number}
              </th>
            ))}
            <th scope="col" class="figure">
              Points
            </th>
            <th scope="col">Current step</th>
            <th scope="col">Pod</th>
          </tr>
        </thead>
        <tbody>
          {learners.map(({ id, name, steps: standings, points, current, since, pod, flag }) => (
            <tr key={id} class={id === openId || ticked.has(id) ? "chosen" : undefined}>
              <td class="tick">
                <input
                  type="checkbox"
                  aria-label={`Select ${id}`}
                  checked={ticked.has(id)}
                  onChange={() => toggle(id)}
                />
              </td>
              <th scope="row" class="who clipped" title={id}>
                <button type="button" class="link" onClick={() => onOpen(id)}>
                  {name || id}
                </button>
                {name && name !== id && <span class="muted"> {id}</span>}
              </th>
              {standings.map((standing) => (
                <td key={standing.number} class="step">
                  <Mark of={standing} />
                </td>
              ))}
              <td class="figure">{points}</td>
              <td>
                {current ?? "Finished"}
                {current && <span class="muted"> for {durationOf(now - Date.parse(since))}</span>}
              </td>
              <td title={flag}>
                <span class={pod === "running" ? "muted" : "badge"}>{flag ? `⚑ ${pod}, flagged` : pod}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="legend muted">
        {learners.length === 0
          ? "No learner matches."
          : LEGEND.map((standing) => (
              <span key={wordFor(standing)}>
                <Mark of={standing} /> {wordFor(standing)}
              </span>
            ))}
      </p>
    </div>
  );
}
