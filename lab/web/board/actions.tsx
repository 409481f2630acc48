import { useState } from "preact/hooks";
import type { BoardView, ClassAction, Snapshot } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { Problem } from "../shared/problem.js";
import type { ADJUSTMENTS } from "./adjustments.js";
import { Names, Reason } from "./fields.js";
import { countOf, hasStarted, type Learner } from "./learner.js";
import { RestoreList, useRestores } from "./restore-list.js";

const EFFECTS = {
  Grade: "Every step is graded now. No file changes.",
  Reset: "The workspace goes back to the start of the exercise. A snapshot keeps the present work.",
  "Catch up":
    "The workspace is replaced by one with the earlier steps solved, which earn no new points. A snapshot keeps the present work.",
  Restore: "The workspace goes back to that snapshot. A new snapshot keeps the present work.",
};

const TA_RESET =
  "The pod and its machines are made new. The last work counts here, so the workspace stays, and with it the points.";

export interface Action {
  verb: keyof typeof EFFECTS;
  learners: Learner[];
  snapshot?: Snapshot;
}

export type Verb = Action["verb"] | keyof typeof ADJUSTMENTS;

export type Chosen = Omit<Action, "verb"> & { verb: Verb };

interface ButtonsProps {
  verbs: Verb[];
  learnersFor(verb: Verb): Learner[];
  onChoose(chosen: Chosen): void;
}

export function ActionButtons({ verbs, learnersFor, onChoose }: ButtonsProps) {
  return (
    <div class="verbs row">
      {verbs.map((verb) => {
        const learners = learnersFor(verb);
        return (
          <button
            key={verb}
            type="button"
            disabled={learners.length === 0}
            onClick={() => onChoose({ verb, learners })}
          >
            {verb}…
          </button>
        );
      })}
    </div>
  );
}

export const countsLast = ({ course, exercise }: BoardView): boolean =>
  course?.exercises.some(({ name, counts }) => name === exercise && counts === "last") ?? false;

interface Props {
  action: Action;
  overview: BoardView;
  isInstructor: boolean;
  onConfirm(verb: Action["verb"], body: ClassAction): void;
  onClose(): void;
}

export function ActionDialog({
  action: { verb, learners: chosen, snapshot },
  overview,
  isInstructor,
  onConfirm,
  onClose,
}: Props) {
  const { steps, course } = overview;
  const exercise = course && overview.exercise;
  const keepsWork = !isInstructor && countsLast(overview);
  const replacesWork = verb !== "Grade" && !keepsWork;
  const [to, setTo] = useState(Math.min(2, steps.length));
  const [skipLarge, setSkipLarge] = useState(false);
  const [reason, setReason] = useState("");
  const started = verb === "Catch up" ? chosen : chosen.filter(hasStarted);
  const untouched = chosen.length - started.length;
  const isRestore = verb === "Restore" && started.length > 0;
  const { restores, error } = useRestores(isRestore ? started : [], exercise, snapshot);
  const snapshots = restores?.flatMap(({ id, snapshot }): [string, string][] => (snapshot ? [[id, snapshot.id]] : []));
  const learners = snapshots ? started.filter(({ id }) => snapshots.some(([owner]) => owner === id)) : started;
  const confirm = (): void => {
    const ids = learners.map(({ id }) => id);
    onConfirm(verb, {
      ids,
      exercise,
      to: verb === "Catch up" ? to : undefined,
      snapshot: snapshot?.id,
      snapshots,
      skipLarge,
      reason,
    });
    onClose();
  };
  return (
    <Dialog title={`${verb} ${countOf(learners.length)}${exercise ? ` in ${exercise}` : ""}?`} onClose={onClose}>
      {restores ? (
        <RestoreList learners={started} restores={restores} zone={course?.timezone} />
      ) : (
        started.length > 0 && <Names learners={started} />
      )}
      {isRestore && !restores && !error && <p role="status">Finding each one's snapshot…</p>}
      <Problem text={error} />
      {untouched > 0 && <p class="notice">This leaves out {countOf(untouched)} whose pod was never started.</p>}
      <p>
        {keepsWork ? TA_RESET : EFFECTS[verb]}{" "}
        {replacesWork &&
          (countsLast(overview)
            ? "The last work counts here, so until the due time the points follow the new workspace."
            : "Points stay.")}
      </p>
      {replacesWork && <p>Virtual environments, node_modules, caches and what the exercise ignores are not saved.</p>}
      {verb === "Catch up" && (
        <label class="row">
          Continue at step
          <select class="grow" value={to} onChange={(event) => setTo(Number(event.currentTarget.value))}>
            {steps.slice(1).map(({ number, title }) => (
              <option key={number} value={number}>
                {number}: {title}
              </option>
            ))}
          </select>
        </label>
      )}
      {replacesWork && (
        <label class="row">
          <input type="checkbox" checked={skipLarge} onChange={() => setSkipLarge(!skipLarge)} />
          Go on if a workspace is too large, losing what does not fit in a snapshot
        </label>
      )}
      <Reason value={reason} onInput={setReason} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          class="primary"
          disabled={learners.length === 0 || (isRestore && !restores)}
          onClick={confirm}
        >
          {verb}
        </button>
      </div>
    </Dialog>
  );
}
