import { useState } from "preact/hooks";
import type { FileList, FileView, Replaced, SnapshotList } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import { FileTree } from "../shared/file-tree.js";
import { podUrl, request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useFetched, useTask } from "../shared/requests.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { t } from "../shared/words.js";
import { download } from "./download.js";

interface Place {
  id: string;
  snapshot: string;
}

function Preview({ id, snapshot, path }: Place & { path: string }) {
  const { value, error } = useFetched<FileView>(podUrl(id, "file", { path, snapshot }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="printed" aria-label={path} tabIndex={0}>
      {error ? t("This file cannot be shown here, but it can be brought back.") : value?.text}
    </section>
  );
}

function Contents({ path, onOpen, ...place }: Place & { path?: string; onOpen(path: string): void }) {
  const { value, error } = useFetched<FileList>(podUrl(place.id, "files", { snapshot: place.snapshot }));
  return (
    <div class="contents">
      {value ? <FileTree files={value.files} selected={path} onOpen={onOpen} /> : <Problem text={error} />}
      {path ? (
        <Preview {...place} path={path} />
      ) : (
        <p class="muted">{t("Choose a file to see it, or to get it back on its own.")}</p>
      )}
    </div>
  );
}

interface Props {
  id: string;
  /** The snapshot to show first. Default: the newest. */
  first?: string;
  zone?: string;
  revision: unknown;
  onChange(): void;
  onClose(): void;
}

export function SnapshotsDialog({ id, first, zone, revision, onChange, onClose }: Props) {
  const { value, error: listError } = useFetched<SnapshotList>(podUrl(id, "snapshots"), revision);
  const [chosen, setChosen] = useState(first);
  const [path, setPath] = useState<string>();
  const [outcome, setOutcome] = useState("");
  const { busy, error, run } = useTask();
  // Once shown, it stays chosen while newer ones are taken.
  if (chosen === undefined && value?.snapshots[0]) setChosen(value.snapshots[0].id);
  const snapshot = value?.snapshots.find((each) => each.id === chosen)?.id;
  const restore = (only?: string): Promise<void> =>
    run(async () => {
      setOutcome("");
      const kept = await request<Replaced>("POST", podUrl(id, "restore"), { snapshot, path: only });
      const back = only ? t("{path} is back.", { path: only }) : t("All files are back.");
      setOutcome(
        kept.snapshot ? `${back} ${t("Your work from just before is snapshot {id}.", { id: kept.snapshot })}` : back,
      );
      onChange();
    });
  return (
    <Dialog title={t("Snapshots")} onClose={onClose}>
      <p class="wide">
        {t("Your work is saved at each check, and before anything replaces it. So getting it back loses nothing.")}
      </p>
      {value?.snapshots.length === 0 && <p class="muted">{t("There are none yet.")}</p>}
      {value && value.snapshots.length > 0 && (
        <label class="field">
          {t("Snapshot")}
          <select
            value={snapshot}
            onChange={(event) => {
              setChosen(event.currentTarget.value);
              setPath(undefined);
            }}
          >
            {value.snapshots.map((each) => (
              <option key={each.id} value={each.id}>
                {headingOf(each)} · {factsOf(each, zone)}
              </option>
            ))}
          </select>
        </label>
      )}
      {snapshot && <Contents key={snapshot} id={id} snapshot={snapshot} path={path} onOpen={setPath} />}
      <p role="status">{busy ? t("Working…") : outcome}</p>
      <Problem text={error ?? listError} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          {t("Close")}
        </button>
        {snapshot && (
          <>
            <button type="button" aria-disabled={busy} onClick={() => run(() => download(id, "", snapshot))}>
              {t("Download")}
            </button>
            <button type="button" disabled={!path} aria-disabled={busy} onClick={() => restore(path)}>
              {t("Get this file back")}
            </button>
            <button type="button" class="primary" aria-disabled={busy} onClick={() => restore()}>
              {t("Replace my workspace with it")}
            </button>
          </>
        )}
      </div>
    </Dialog>
  );
}
