import type { Snapshot, SnapshotList } from "../../http/api.js";
import { podUrl } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";

const OCCASIONS: Record<Snapshot["reason"], string> = {
  grade: "At a grade",
  reset: "Before a reset",
  restore: "Before a restore",
  purge: "Before a purge",
  upgrade: "Before an upgrade",
};

interface Props {
  id: string;
  revision: string;
  onRestore(snapshot: Snapshot): void;
}

export function SnapshotsTab({ id, revision, onRestore }: Props) {
  const { value, error } = useFetched<SnapshotList>(podUrl(id, "snapshots"), revision);
  return (
    <>
      <Problem text={error} />
      {value?.snapshots.length === 0 && <p class="muted">None yet. Grades, resets and restores take them.</p>}
      {value?.snapshots.map((snapshot) => (
        <div key={snapshot.id} class="card row">
          <div class="grow">
            <h3>
              {snapshot.id}. {OCCASIONS[snapshot.reason]}
            </h3>
            <p class="muted">
              {new Date(snapshot.takenAt).toLocaleString()} · {snapshot.files} {snapshot.files === 1 ? "file" : "files"}{" "}
              ·{" "}
              {snapshot.points === null
                ? "not graded"
                : `${snapshot.points} ${snapshot.points === 1 ? "point" : "points"}`}
            </p>
          </div>
          <button type="button" aria-label={`Restore this: ${snapshot.id}`} onClick={() => onRestore(snapshot)}>
            Restore this
          </button>
        </div>
      ))}
    </>
  );
}
