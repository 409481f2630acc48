// The dialogs for an extension, an override and a comment. Each stays open, with its text, if it is refused.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Adjusted, BoardView } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { timeIn } from "../shared/time.js";
import { Names, Reason } from "./fields.js";
import { countOf, type Learner, labelOf } from "./learner.js";
import { NewLink, Revoke } from "./logins.js";
import type { Outcomes } from "./outcomes.js";

interface Props {
  learners: Learner[];
  overview: BoardView;
  outcomes: Outcomes;
  onClose(): void;
}

interface FormProps extends Props {
  verb: "Extend" | "Override" | "Comment";
  title: string;
  body: object;
  /** What takes the earlier one back, if there is one. */
  undoing?: object;
  children: ComponentChildren;
}

function Form({ verb, title, body, undoing, children, learners, overview, outcomes, onClose }: FormProps) {
  const [reason, setReason] = useState("");
  const { busy, error, run } = useTask();
  const { exercise, course } = overview;
  const send = (decision: object, result: string): Promise<void> =>
    run(async () => {
      const url = `/api/class/${verb.toLowerCase()}`;
      const answer = await request<Adjusted>("POST", url, { ...decision, exercise, reason });
      const whom = learners.length === 1 ? learners.map(labelOf) : countOf(learners.length);
      outcomes.report(`${verb}: ${result} for ${whom}${course ? `, in ${exercise}` : ""}.`, answer);
      onClose();
    });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    void send(body, "done");
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        <Names learners={learners} />
        {children}
        {verb !== "Comment" && <Reason value={reason} required={verb === "Override"} onInput={setReason} />}
        <Problem text={error} />
        <div class="choices">
          <button type="button" onClick={onClose}>
            {busy ? "Close" : "Cancel"}
          </button>
          {undoing && (
            <button type="button" aria-disabled={busy} onClick={() => send(undoing, "taken back")}>
              Take back
            </button>
          )}
          <button type="submit" class="primary" aria-disabled={busy}>
            {busy ? "Working…" : verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Extension(props: Props) {
  const { learners, overview } = props;
  const zone = overview.course?.timezone;
  const latest = learners.flatMap(({ due }) => due ?? []).sort();
  const [due, setDue] = useState(() => timeIn(zone, latest.at(-1) ?? ""));
  const ids = learners.map(({ id }) => id);
  const extended = learners.filter((learner) => learner.extended).length;
  return (
    <Form
      {...props}
      verb="Extend"
      title={`Extend ${overview.exercise} for ${countOf(ids.length)}`}
      body={{ ids, due }}
      undoing={extended > 0 ? { ids, due: null } : undefined}
    >
      <p>
        Work that is already done counts too, and days late are counted from the new time.
        {extended > 0 && ` This replaces the extension of ${countOf(extended)}.`}
      </p>
      <label class="field">
        New due time ({zone})
        <input
          value={due}
          required
          autofocus
          autocomplete="off"
          onInput={(event) => setDue(event.currentTarget.value)}
        />
      </label>
    </Form>
  );
}

function Override(props: Props) {
  const { id, points: present, overridden } = props.learners[0] as Learner;
  const { exercise, possible } = props.overview;
  const [points, setPoints] = useState(String(present));
  return (
    <Form
      {...props}
      verb="Override"
      title={`Override the points for ${exercise}`}
      body={{ id, points: Number(points) }}
      undoing={overridden ? { id, points: null } : undefined}
    >
      <p>
        These points stand in place of what the work earns, now or later. The learner sees them, but not the reason.
      </p>
      <label class="field">
        Points, of {possible}
        <input
          type="number"
          min={0}
          max={possible}
          step={0.01}
          value={points}
          required
          autofocus
          onInput={(event) => setPoints(event.currentTarget.value)}
        />
      </label>
    </Form>
  );
}

function Comment(props: Props) {
  const { id, comment } = props.learners[0] as Learner;
  const [text, setText] = useState(comment ?? "");
  return (
    <Form
      {...props}
      verb="Comment"
      title={`Comment on ${props.overview.exercise}`}
      body={{ id, text }}
      undoing={comment ? { id, text: "" } : undefined}
    >
      <label class="field">
        What the learner sees, in place of any earlier comment
        <textarea rows={5} value={text} required autofocus onInput={(event) => setText(event.currentTarget.value)} />
      </label>
    </Form>
  );
}

export const ADJUSTMENTS = { Extend: Extension, Override, Comment, Revoke, "New link": NewLink };
