import { useState } from "preact/hooks";
import type { ClassAction, Overview, Snapshot } from "../../http/api.js";
import { Dialog } from "../shared/dialog.js";
import { countOf, type Learner, labelOf } from "./learner.js";

const MAX_NAMED = 8;

const EFFECTS = {
  Grade: "Every step is graded now. No file changes.",
  Reset: "The workspace goes back to the start of the exercise. A snapshot keeps the present work, and points stay.",
  "Catch up":
    "The workspace is replaced by one with the earlier steps solved, which earn no new points. A snapshot keeps the present work, and points stay.",
  Restore: "The workspace goes back to a snapshot. A new snapshot keeps the present work, and points stay.",
};

export interface Action {
  verb: keyof typeof EFFECTS;
  learners: Learner[];
  snapshot?: Snapshot;
}

export function ActionButtons({ learners, onChoose }: { learners: Learner[]; onChoose(action: Action): void }) {
  return (
    <div class="row">
      {(Object.keys(EFFECTS) as Action["verb"][]).map((verb) => (
        <button key={verb} type="button" disabled={learners.length === 0} onClick={() => onChoose({ verb, learners })}>
          {verb}…
        </button>
      ))}
    </div>
  );
}

interface Props {
  action: Action;
  steps: Overview["steps"];
  onConfirm(verb: Action["verb"], body: ClassAction): void;
  onClose(): void;
}

export function ActionDialog({ action: { verb, learners, snapshot }, steps, onConfirm, onClose }: Props) {
  const [to, setTo] = useState(Math.min(2, steps.length));
  const [skipLarge, setSkipLarge] = useState(false);
  const unnamed = learners.length - MAX_NAMED;
  const confirm = (): void => {
    const ids = learners.map(({ id }) => id);
    onConfirm(verb, { ids, to: verb === "Catch up" ? to : undefined, snapshot: snapshot?.id, skipLarge });
    onClose();
  };
  return (
    <Dialog title={`${verb} ${countOf(learners.length)}?`} onClose={onClose}>
      <p class="muted">
        {learners.slice(0, MAX_NAMED).map(labelOf).join(", ")}
        {unnamed > 0 && `, and ${unnamed} more`}
      </p>
      <p>{EFFECTS[verb]}</p>
      {verb === "Restore" && (
        <p>
          Snapshot:{" "}
          {snapshot
            ? `the one of ${new Date(snapshot.takenAt).toLocaleString()}`
            : "the work from before the last reset, or else the newest that differs"}
          .
        </p>
      )}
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
      {verb !== "Grade" && (
        <label class="row">
          <input type="checkbox" checked={skipLarge} onChange={() => setSkipLarge(!skipLarge)} />
          Go on if a workspace is too large, losing what does not fit in a snapshot
        </label>
      )}
      <div class="choices">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={confirm}>
          {verb}
        </button>
      </div>
    </Dialog>
  );
}
