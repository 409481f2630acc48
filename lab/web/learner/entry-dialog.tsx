import { useState } from "preact/hooks";
import { Button } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import type { Entry } from "../shared/file-tree.js";
import { podUrl, request, useTask } from "../shared/http.js";
import { t } from "../shared/words.js";
import { download } from "./download.js";
import { usePod } from "./pod.js";

export type FileTask = { kind: "file" | "folder" | "upload" | "move"; path: string } | ({ kind: "actions" } & Entry);

interface Props extends Closable {
  entry: Entry;
  onChoose(task: FileTask): void;
}

/** What can be done with one file or folder. */
export function EntryDialog({ entry: { path, type }, onChoose, onClose }: Props) {
  const { id, buffers, onChange } = usePod();
  const [isDeleting, setDeleting] = useState(false);
  const task = useTask();
  const remove = async (): Promise<void> => {
    await request("DELETE", podUrl(id, "file", { path }));
    buffers.closeSavedIn(path);
    onChange();
    onClose();
  };
  const save = () => task.run(() => download(id, path).then(onClose));
  const choices = [primary(t("Delete"), remove)];
  if (isDeleting)
    return (
      <Dialog key="delete" title={t("Delete {path}?", { path })} choices={choices} onClose={onClose}>
        <p>
          {t(
            "A snapshot is taken first, and you can get it back from there. Virtual environments, node_modules and caches are not saved.",
          )}
        </p>
      </Dialog>
    );
  return (
    <Dialog title={path} task={task} onClose={onClose}>
      <div class="menu">
        <Button text={t("Rename or move…")} onClick={() => onChoose({ kind: "move", path })} />
        {type === "directory" && (
          <>
            <Button text={t("New file here…")} onClick={() => onChoose({ kind: "file", path })} />
            <Button text={t("New folder here…")} onClick={() => onChoose({ kind: "folder", path })} />
            <Button text={t("Upload here…")} onClick={() => onChoose({ kind: "upload", path })} />
          </>
        )}
        <Button text={t("Download")} busy={task.busy} onClick={save} />
        <Button text={t("Delete…")} onClick={() => setDeleting(true)} />
      </div>
    </Dialog>
  );
}
