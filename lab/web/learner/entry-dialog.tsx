import { useState } from "preact/hooks";
import type { Replaced } from "../../server/http/api.js";
import { Dialog } from "../shared/dialog.js";
import type { Entry } from "../shared/file-tree.js";
import { podUrl, request } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { t } from "../shared/words.js";
import { download } from "./download.js";

export type FileTask = { kind: "file" | "folder" | "upload" | "move"; path: string } | ({ kind: "actions" } & Entry);

interface Props {
  id: string;
  entry: Entry;
  onChoose(task: FileTask): void;
  onDeleted(): void;
  onClose(): void;
}

/** What can be done with one file or folder. */
export function EntryDialog({ id, entry: { path, type }, onChoose, onDeleted, onClose }: Props) {
  const [isDeleting, setDeleting] = useState(false);
  const { busy, error, run } = useTask();
  const remove = (): Promise<void> =>
    run(() =>
      request<Replaced>("DELETE", podUrl(id, "file", { path }))
        .then(onDeleted)
        .then(onClose),
    );
  const inside = [
    ["file", t("New file here…")],
    ["folder", t("New folder here…")],
    ["upload", t("Upload here…")],
  ] as const;
  return (
    <Dialog key={isDeleting} title={isDeleting ? t("Delete {path}?", { path }) : path} onClose={onClose}>
      {isDeleting ? (
        <p>
          {t(
            "A snapshot is taken first, and you can get it back from there. Virtual environments, node_modules and caches are not saved.",
          )}
        </p>
      ) : (
        <div class="menu">
          <button type="button" onClick={() => onChoose({ kind: "move", path })}>
            {t("Rename or move…")}
          </button>
          {type === "directory" &&
            inside.map(([kind, label]) => (
              <button key={kind} type="button" onClick={() => onChoose({ kind, path })}>
                {label}
              </button>
            ))}
          <button type="button" aria-disabled={busy} onClick={() => run(() => download(id, path).then(onClose))}>
            {t("Download")}
          </button>
          <button type="button" onClick={() => setDeleting(true)}>
            {t("Delete…")}
          </button>
        </div>
      )}
      <Problem text={error} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          {t("Cancel")}
        </button>
        {isDeleting && (
          <button type="button" class="primary" aria-disabled={busy} onClick={remove}>
            {t("Delete")}
          </button>
        )}
      </div>
    </Dialog>
  );
}
