import { useState } from "preact/hooks";
import { isWithin } from "../../../common/workspace/listing.js";
import type { FileList, FileView, Replaced, SnapshotList } from "../../server/http/api.js";
import { Select, type SelectOption } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import { type Entry, FileTree } from "../shared/file-tree.js";
import { download, podUrl, request, useFetched, useTask } from "../shared/http.js";
import { Scrolling } from "../shared/layout.js";
import { Problem } from "../shared/notice.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

function Preview({ snapshot, path }: { snapshot: string; path: string }) {
  const { value, error } = useFetched<FileView>(podUrl(usePod().id, "file", { path, snapshot }));
  return (
    <Scrolling class="printed" aria-label={path}>
      {error ? t("This file cannot be shown here, but it can be brought back.") : value?.text}
    </Scrolling>
  );
}

function Contents({ snapshot, entry, onChoose }: { snapshot: string; entry?: Entry; onChoose(entry: Entry): void }) {
  const { value, error } = useFetched<FileList>(podUrl(usePod().id, "files", { snapshot }));
  const describeFolder = (path: string): string =>
    t(
      "{path}/ holds {count, plural, one {# file} other {# files}}. Getting it back leaves your other files as they are.",
      {
        path,
        count: value?.files.filter((each) => each.type !== "directory" && isWithin(each.path, path)).length ?? 0,
      },
    );
  return (
    <div class="contents">
      {value ? (
        <FileTree
          files={value.files}
          selected={entry?.path}
          onOpen={(path) => onChoose({ path, type: "file" })}
          onToggle={(path) => onChoose({ path, type: "directory" })}
        />
      ) : (
        <Problem text={error} />
      )}
      {entry?.type === "file" ? (
        <Preview snapshot={snapshot} path={entry.path} />
      ) : (
        <p class="muted">
          {entry
            ? describeFolder(entry.path)
            : t("Choose a file to see it, or a file or folder to get it back on its own.")}
        </p>
      )}
    </div>
  );
}

/** `first` is the snapshot to show first. Default: the newest. */
export function SnapshotsDialog({ first, onClose }: Closable & { first?: string }) {
  const { id, zone, podRevision } = usePod();
  const { value, error } = useFetched<SnapshotList>(podUrl(id, "snapshots"), podRevision);
  const [chosen, setChosen] = useState(first);
  const [entry, setEntry] = useState<Entry>();
  const [outcome, setOutcome] = useState("");
  const task = useTask();
  // Once shown, it stays chosen while newer ones are taken.
  if (chosen === undefined && value?.snapshots[0]) setChosen(value.snapshots[0].id);
  const snapshot = value?.snapshots.find((each) => each.id === chosen)?.id;
  const restore = async (only?: string): Promise<void> => {
    setOutcome("");
    const kept = await request<Replaced>("POST", podUrl(id, "restore"), { snapshot, path: only });
    const back = only ? t("{path} is back.", { path: only }) : t("All files are back.");
    const before = kept.snapshot && t("Your work from just before is snapshot {id}.", { id: kept.snapshot });
    setOutcome(before ? `${back} ${before}` : back);
  };
  const options = value?.snapshots.map(
    (each): SelectOption => [each.id, `${headingOf(each)} · ${factsOf(each, zone)}`],
  );
  const choose = (other: string): void => {
    setChosen(other);
    setEntry(undefined);
  };
  const choices = [
    { text: t("Download"), onClick: () => download(id, "", snapshot) },
    {
      text: entry?.type === "directory" ? t("Get this folder back") : t("Get this file back"),
      disabled: !entry,
      onClick: () => restore(entry?.path),
    },
    primary(t("Replace my workspace with it"), () => restore()),
  ];
  return (
    <Dialog title={t("Snapshots")} closer={t("Close")} choices={snapshot ? choices : []} task={task} onClose={onClose}>
      <p class="wide">
        {t("Your work is saved at each check, and before anything replaces it. So getting it back loses nothing.")}
      </p>
      {options?.length === 0 && <p class="muted">{t("There are none yet.")}</p>}
      {options?.[0] && <Select label={t("Snapshot")} options={options} value={snapshot} onValue={choose} />}
      {snapshot && <Contents key={snapshot} snapshot={snapshot} entry={entry} onChoose={setEntry} />}
      <Problem text={error} />
      <p role="status">{task.busy ? t("Working…") : outcome}</p>
    </Dialog>
  );
}
