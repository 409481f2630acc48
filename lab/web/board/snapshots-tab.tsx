import type { Snapshot, SnapshotList } from "../../server/http/api.js";
import { podUrl } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { factsOf, headingOf } from "../shared/snapshot.js";

interface Props {
  id: string;
  revision: string;
  zone?: string;
  onRestore?(snapshot: Snapshot): void;
}

export function SnapshotsTab({ id, revision, zone, onRestore }: Props) {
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
            <button type="button" aria-label={`Restore this: ${snapshot.id}`} onClick={() => onRestore(snapshot)}>
              Restore this
            </button>
          )}
        </div>
      ))}
    </>
  );
}
