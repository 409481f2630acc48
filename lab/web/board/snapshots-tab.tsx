import type { Snapshot, SnapshotList } from "../../server/http/api.js";
import { Button } from "../shared/button.js";
import { podUrl, useFetched } from "../shared/http.js";
import { Problem } from "../shared/notice.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { type PodSource, useBoard } from "./context.js";

export function SnapshotsTab({ id, revision, onRestore }: PodSource & { onRestore?(snapshot: Snapshot): void }) {
  const { zone } = useBoard();
  const { value, error } = useFetched<SnapshotList>(podUrl(id, "snapshots"), revision);
  return (
    <>
      <Problem text={error} />
      {value?.snapshots.length === 0 && <p class="muted">None yet. Grades, resets and restores take them.</p>}
      {value?.snapshots.map((snapshot) => (
        <div key={snapshot.id} class="card row">
          <div class="grow">
            <h3>{headingOf(snapshot)}</h3>
            <p class="muted">{factsOf(snapshot, zone)}</p>
          </div>
          {onRestore && (
            <Button
              text="Restore this"
              aria-label={`Restore this: ${snapshot.id}`}
              onClick={() => onRestore(snapshot)}
            />
          )}
        </div>
      ))}
    </>
  );
}
