import { useEffect, useState } from "preact/hooks";
import type { BoardView, Outcomes, RestorePreview } from "../../server/http/api.js";
import type { ClassAction } from "../../server/http/class-routes.js";
import { Checkbox, Select, type SelectOption, type Typed } from "../shared/controls.js";
import { Dialog, primary } from "../shared/dialog.js";
import { request, useTask } from "../shared/http.js";
import { Scrolling } from "../shared/layout.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { useBoard, useOverview } from "./context.js";
import { countOf, hasStarted, type Learner, labelOf } from "./learner.js";
import type { Job } from "./outcomes.js";
import { Names, Reason, type Verb, type VerbProps } from "./verbs.js";

const EFFECTS: Partial<Record<Verb, string>> = {
  Grade: "Every step is graded now. No file changes.",
  Reset: "The workspace goes back to the start of the exercise. A snapshot keeps the present work.",
  "Catch up":
    "The workspace is replaced by one with the earlier steps solved, which earn no new points. A snapshot keeps the present work.",
  Restore: "The workspace goes back to that snapshot. A new snapshot keeps the present work.",
};

const PREVIEW = "/api/class/restore/preview";

const TA_RESET =
  "The pod and its machines are made new. The last work counts here, so the workspace stays, and with it the points.";

export const countsLast = ({ course, exercise }: BoardView): boolean =>
  course?.exercises.some(({ name, counts }) => name === exercise && counts === "last") ?? false;

type Restores = RestorePreview["restores"];

function RestoreList({ learners, restores }: { learners: Learner[]; restores: Restores }) {
  const { zone } = useBoard();
  const snapshots = new Map(restores.map(({ id, snapshot }) => [id, snapshot]));
  return (
    <Scrolling as="ul" class="plain whom">
      {learners.map((learner) => {
        const snapshot = snapshots.get(learner.id);
        return (
          <li key={learner.id}>
            <b>{labelOf(learner)}</b>:{" "}
            {snapshot
              ? `snapshot ${headingOf(snapshot)} · ${factsOf(snapshot, zone)}`
              : "left out, since no snapshot differs from their work"}
          </li>
        );
      })}
    </Scrolling>
  );
}

async function perform(verb: Verb, body: ClassAction): Promise<Job> {
  const route = verb === "Catch up" ? "reset" : verb.toLowerCase();
  const { outcomes } = await request<Outcomes>("POST", `/api/class/${route}`, body);
  const problems = outcomes.flatMap(({ id, error, loss }) => {
    const problem = error ? `${error.message} ${error.fix}` : loss;
    return problem ? [`${id}: ${problem}`] : [];
  });
  const done = outcomes.filter(({ error }) => !error).length;
  const restored = outcomes.length === 1 && outcomes[0]?.restored;
  const which = restored ? ` Snapshot ${restored} is back.` : "";
  const where = body.exercise ? `, in ${body.exercise}` : "";
  return { text: `${verb}: done for ${done} of ${countOf(outcomes.length)}${where}.${which}`, problems };
}

/** For a grade, a reset, a catch-up or a restore, which then runs behind the board. */
export function ActionDialog({ verb, learners: chosen, snapshot, onClose }: VerbProps) {
  const overview = useOverview();
  const { isInstructor, outcomes } = useBoard();
  const { steps, course } = overview;
  const exercise = course && overview.exercise;
  const keepsWork = !isInstructor && countsLast(overview);
  const replacesWork = verb !== "Grade" && !keepsWork;
  const started = verb === "Catch up" ? chosen : chosen.filter(hasStarted);
  const untouched = chosen.length - started.length;
  const isRestore = verb === "Restore" && started.length > 0;
  const [restores, setRestores] = useState<Restores | undefined>(
    snapshot && started.map(({ id }) => ({ id, snapshot })),
  );
  const { error, run } = useTask();
  // Asked once, so that the snapshots that the dialog names are the ones that come back.
  useEffect(() => {
    if (!isRestore || snapshot) return;
    const body = { ids: started.map(({ id }) => id), exercise };
    void run(async () => setRestores((await request<RestorePreview>("POST", PREVIEW, body)).restores));
  }, []);
  const snapshots = restores?.flatMap(({ id, snapshot }): [string, string][] => (snapshot ? [[id, snapshot.id]] : []));
  const learners = snapshots ? started.filter(({ id }) => snapshots.some(([owner]) => owner === id)) : started;
  const confirm = ({ to, skipLarge, reason }: Typed): void => {
    const ids = learners.map(({ id }) => id);
    const choices = { to: to ? Number(to) : undefined, skipLarge: Boolean(skipLarge), reason };
    const body = { ids, exercise, snapshot: snapshot?.id, snapshots, ...choices };
    void outcomes.track(verb, countOf(ids.length), perform(verb, body));
    onClose();
  };
  const title = `${verb} ${countOf(learners.length)}${exercise ? ` in ${exercise}` : ""}?`;
  const disabled = learners.length === 0 || (isRestore && !restores);
  const laterSteps = steps.slice(1).map(({ number, title }): SelectOption => [String(number), `${number}: ${title}`]);
  return (
    <Dialog title={title} choices={[{ ...primary(verb, confirm), disabled }]} problem={error} onClose={onClose}>
      {restores && <RestoreList learners={started} restores={restores} />}
      {!restores && started.length > 0 && <Names learners={started} />}
      {isRestore && !restores && !error && <p role="status">Finding each one's snapshot…</p>}
      {untouched > 0 && <p class="notice">This leaves out {countOf(untouched)} whose pod was never started.</p>}
      <p>
        {keepsWork ? TA_RESET : EFFECTS[verb]}{" "}
        {replacesWork &&
          (countsLast(overview)
            ? "The last work counts here, so until the due time the points follow the new workspace."
            : "Points stay.")}
      </p>
      {replacesWork && <p>Virtual environments, node_modules, caches and what the exercise ignores are not saved.</p>}
      {verb === "Catch up" && <Select label="Continue at step" labelled="inline" name="to" options={laterSteps} />}
      {replacesWork && (
        <Checkbox label="Go on if a workspace is too large, losing what does not fit in a snapshot" name="skipLarge" />
      )}
      <Reason />
    </Dialog>
  );
}
