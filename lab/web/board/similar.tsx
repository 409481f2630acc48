import "./similar.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { counted, printable } from "../../../common/text.js";
import type { Pair } from "../../similarity/comparison.js";
import {
  CAUTION,
  describeFiles,
  type Findings,
  type Lead,
  type PairFindings,
  percent,
} from "../../similarity/findings.js";
import type { Excerpt } from "../../similarity/passages.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched, useTask } from "../shared/requests.js";

const MAX_FILES_NAMED = 3;

const timeOf = (time: string): string => new Date(time).toLocaleString();

function Side({ id, excerpt: { path, snapshot, lines } }: { id: string; excerpt: Excerpt }) {
  return (
    <figure>
      <figcaption>
        <b>{id}</b> {printable(path)} {snapshot && <span class="muted">in snapshot {snapshot}</span>}
      </figcaption>
      {lines.map(({ number, text, matches }) => (
        <div key={number} class="similar-line">
          <span class="muted">{number}</span>
          {matches ? <mark>{printable(text)}</mark> : <span>{printable(text)}</span>}
        </div>
      ))}
    </figure>
  );
}

function SideBySide({ exercise, pair: { left, right } }: { exercise: string; pair: Pair }) {
  const query = new URLSearchParams({ exercise, left, right });
  const { value, error } = useFetched<PairFindings>(`/api/class/similar/pair?${query}`);
  if (!value) return error ? <Problem text={error} /> : <p role="status">Comparing…</p>;
  return (
    <>
      <p>Their score is {percent(value.score)}. The marked lines match.</p>
      {(["left", "right"] as const).map((side) => {
        const time = value.savedAt[side];
        return (
          <p key={side} class="muted">
            {time
              ? `${value[side]} first saved this text on ${timeOf(time)}.`
              : `No snapshot of ${value[side]} has it.`}
          </p>
        );
      })}
      {value.passages.map((passage, index) => (
        <div key={index} class="similar-passage">
          <Side id={left} excerpt={passage.left} />
          <Side id={right} excerpt={passage.right} />
        </div>
      ))}
    </>
  );
}

function Pairs({ findings, onOpen }: { findings: Findings; onOpen(pair: Lead): void }) {
  const { pairs, compared, comparedAt, more, warnings } = findings;
  return (
    <>
      <p>
        Compared the work of {counted(compared, "learner")} on {timeOf(comparedAt)}.{" "}
        {pairs.length === 0 && "No pair is unusually alike."}
      </p>
      {pairs.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Pair</th>
              <th>Score</th>
              <th>Saved first</th>
              <th>Files</th>
            </tr>
          </thead>
          <tbody>
            {pairs.map((pair) => (
              <tr key={`${pair.left} ${pair.right}`}>
                <td>
                  <button type="button" class="link" onClick={() => onOpen(pair)}>
                    {pair.left} and {pair.right}
                  </button>
                </td>
                <td>{percent(pair.score)}</td>
                <td>{pair.savedFirst ?? <span class="muted">Unknown</span>}</td>
                <td class="similar-files">
                  {printable(pair.files.slice(0, MAX_FILES_NAMED).map(describeFiles).join(", "))}
                  {pair.files.length > MAX_FILES_NAMED && ` and ${pair.files.length - MAX_FILES_NAMED} more`}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more > 0 && <p class="muted">And {counted(more, "pair")} with lower scores.</p>}
      {warnings.map(({ id, text }) => (
        <Problem key={`${id} ${text}`} text={`${id}: ${text}`} />
      ))}
    </>
  );
}

function Comparison({ exercise }: { exercise: string }) {
  const [findings, setFindings] = useState<Findings>();
  const [pair, setPair] = useState<Lead>();
  const { busy, error, run } = useTask();
  const button = useRef<HTMLButtonElement>(null);
  const compare = (): Promise<void> =>
    run(async () => setFindings(await request("GET", `/api/class/similar?${new URLSearchParams({ exercise })}`)));
  const open = (chosen: Lead): void => {
    setPair(chosen);
    // The link that had the focus goes.
    button.current?.focus();
  };
  useEffect(() => void compare(), []);
  return (
    <section class="similar" aria-label="Similar work">
      <div class="row">
        <h2 class="grow">{pair ? `${pair.left} and ${pair.right}` : "Similar work"}</h2>
        <button
          ref={button}
          type="button"
          aria-disabled={busy && !pair}
          onClick={pair ? () => setPair(undefined) : compare}
        >
          {pair ? "All pairs" : "Compare again"}
        </button>
      </div>
      <p class="notice">{CAUTION}</p>
      <Problem text={error} />
      {busy && <p role="status">Reading everyone's work…</p>}
      {pair ? <SideBySide exercise={exercise} pair={pair} /> : findings && <Pairs findings={findings} onOpen={open} />}
    </section>
  );
}

/** Reads every workspace of the exercise, so show it only when it is asked for. */
export function Similar({ exercise }: { exercise: string }) {
  return <Comparison key={exercise} exercise={exercise} />;
}
