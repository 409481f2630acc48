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
import { Button, Form, Select, type SelectOption } from "../shared/controls.js";
import { request, useFetched, useTask } from "../shared/http.js";
import { Table } from "../shared/layout.js";
import { Problem, Warnings } from "../shared/notice.js";
import { timeIn } from "../shared/time.js";
import { useBoard } from "./context.js";
import { labelOf } from "./learner.js";

const MAX_FILES_NAMED = 3;

const timeOf = (time: string): string => timeIn(undefined, time);

type Two = Pick<Pair, "left" | "right">;

const nameOfPair = ({ left, right }: Two): string => `${left} and ${right}`;

const describeSaving = (id: string, time?: string | null): string =>
  time ? `${id} first saved this text on ${timeOf(time)}.` : `No snapshot of ${id} has it.`;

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

function SideBySide({ exercise, pair: { left, right } }: { exercise: string; pair: Two }) {
  const query = new URLSearchParams({ exercise, left, right });
  const { value, error } = useFetched<PairFindings>(`/api/class/similar/pair?${query}`);
  if (!value) return error ? <Problem text={error} /> : <p role="status">Comparing…</p>;
  const verdict = `Their score is ${percent(value.score)}${value.isLead ? "" : ", which is not unusual"}.`;
  if (value.passages.length === 0) return <p>{verdict} No passage of their own work matches.</p>;
  return (
    <>
      <p>{verdict} The marked lines match.</p>
      <p class="muted">{describeSaving(value.left, value.savedAt.left)}</p>
      <p class="muted">{describeSaving(value.right, value.savedAt.right)}</p>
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
        <Table headings={["Pair", "Score", "Saved first", "Files"]}>
          {pairs.map((pair) => (
            <tr key={nameOfPair(pair)}>
              <td>
                <Button text={nameOfPair(pair)} class="link" onClick={() => onOpen(pair)} />
              </td>
              <td>{percent(pair.score)}</td>
              <td>{pair.savedFirst ?? <span class="muted">Unknown</span>}</td>
              <td class="wraps">
                {printable(pair.files.slice(0, MAX_FILES_NAMED).map(describeFiles).join(", "))}
                {pair.files.length > MAX_FILES_NAMED && ` and ${pair.files.length - MAX_FILES_NAMED} more`}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {more > 0 && <p class="muted">And {counted(more, "pair")} with lower scores.</p>}
      <Warnings of={warnings} />
    </>
  );
}

function AnyTwo({ onOpen }: { onOpen(pair: Two): void }) {
  const learners = useBoard().overview?.learners ?? [];
  const options = learners.map((learner): SelectOption => [learner.id, labelOf(learner)]);
  if (options.length < 2) return null;
  return (
    <Form class="row wrap" onSubmit={({ left = "", right = "" }) => onOpen({ left, right })}>
      <Select label="Compare" labelled="inline" name="left" options={options} />
      <Select label="with" labelled="inline" name="right" options={[...options.slice(1), ...options.slice(0, 1)]} />
      <Button text="Show side by side" type="submit" />
    </Form>
  );
}

/** Reads every workspace of the exercise, so show it only when it is asked for. */
export function Similar({ exercise }: { exercise: string }) {
  const [findings, setFindings] = useState<Findings>();
  const [pair, setPair] = useState<Two>();
  const { busy, error, run } = useTask();
  const button = useRef<HTMLButtonElement>(null);
  const compare = (): Promise<void> =>
    run(async () => setFindings(await request("GET", `/api/class/similar?${new URLSearchParams({ exercise })}`)));
  const open = (chosen: Two): void => {
    setPair(chosen);
    // The link that had the focus goes.
    button.current?.focus();
  };
  useEffect(() => void compare(), []);
  return (
    <main class="sheet similar scrolls" aria-label="Similar work">
      <div class="row">
        <h2 class="grow">{pair ? nameOfPair(pair) : "Similar work"}</h2>
        <Button
          ref={button}
          text={pair ? "All pairs" : "Compare again"}
          busy={busy && !pair}
          onClick={pair ? () => setPair(undefined) : compare}
        />
      </div>
      <p class="notice">{CAUTION}</p>
      <Problem text={error} />
      {!pair && <AnyTwo onOpen={open} />}
      {busy && <p role="status">Reading everyone's work…</p>}
      {pair ? <SideBySide exercise={exercise} pair={pair} /> : findings && <Pairs findings={findings} onOpen={open} />}
    </main>
  );
}
