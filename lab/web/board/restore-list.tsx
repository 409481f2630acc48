import { useEffect, useState } from "preact/hooks";
import type { RestorePreview, Snapshot } from "../../server/http/api.js";
import { request, useTask } from "../shared/http.js";
import { Scrolling } from "../shared/layout.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { useBoard } from "./context.js";
import { type Learner, labelOf } from "./learner.js";

type Restores = RestorePreview["restores"];

/** Asked once, so that the snapshots that the dialog names are the ones that come back. Without learners it asks nothing. */
export function useRestores(learners: Learner[], exercise?: string, snapshot?: Snapshot) {
  const ids = learners.map(({ id }) => id);
  const [restores, setRestores] = useState<Restores | undefined>(snapshot && ids.map((id) => ({ id, snapshot })));
  const { error, run } = useTask();
  useEffect(() => {
    if (snapshot || ids.length === 0) return;
    void run(async () =>
      setRestores((await request<RestorePreview>("POST", "/api/class/restore/preview", { ids, exercise })).restores),
    );
  }, []);
  return { restores, error };
}

export function RestoreList({ learners, restores }: { learners: Learner[]; restores: Restores }) {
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
