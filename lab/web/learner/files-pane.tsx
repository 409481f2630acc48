import { useState } from "preact/hooks";
import type { FileList } from "../../server/http/api.js";
import { FileTree } from "../shared/file-tree.js";
import { podUrl, request } from "../shared/http.js";
import { nameOf } from "../shared/paths.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { t } from "../shared/words.js";
import type { Buffers } from "./buffers.js";
import { EntryDialog, type FileTask } from "./entry-dialog.js";
import { PathDialog } from "./path-dialog.js";
import { UploadDialog } from "./upload-dialog.js";

interface Props {
  id: string;
  root: string;
  revision: string;
  isFirstUse: boolean;
  buffers: Buffers;
  onChange(): void;
}

export function FilesPane({ id, root, revision, isFirstUse, buffers, onChange }: Props) {
  const { value, error } = useFetched<FileList>(podUrl(id, "files"), revision);
  const [task, setTask] = useState<FileTask>();
  const close = (): void => setTask(undefined);
  const makeFile = async (path: string): Promise<void> => {
    const isThere = value?.files.some((each) => each.path === path && each.type === "file");
    if (!isThere) await request("PUT", podUrl(id, "upload", { path }), new Blob());
    onChange();
    // Once the dialog has given the focus back.
    close();
    await buffers.open(path);
  };
  const makeFolder = (path: string): Promise<void> => request("POST", podUrl(id, "folder"), { path }).then(onChange);
  const move = async (from: string, typed: string): Promise<void> => {
    // As `mv` does.
    const isFolder = typed === "" || value?.files.some(({ path, type }) => path === typed && type === "directory");
    const to = isFolder && typed !== from ? `${typed && `${typed}/`}${nameOf(from)}` : typed;
    if (to !== from)
      await buffers.move(from, to, () => request("POST", podUrl(id, "move"), { from, to })).then(onChange);
  };
  const asking = { root, onClose: close, initial: task?.path && `${task.path}/` };
  const starters = [
    ["file", t("New file")],
    ["folder", t("New folder")],
    ["upload", t("Upload")],
  ] as const;
  return (
    <section class="files" aria-label={t("Files")}>
      <div class="bar starters">
        {starters.map(([kind, label]) => (
          <button key={kind} type="button" class="quiet" onClick={() => setTask({ kind, path: "" })}>
            {label}
          </button>
        ))}
      </div>
      <Problem text={error} />
      {isFirstUse && !value && !error && (
        <p class="notice" role="status">
          {t("Your pod for this exercise is being made. The first time, that takes a few seconds.")}
        </p>
      )}
      {value && (
        <FileTree
          files={value.files}
          selected={buffers.active?.path}
          onOpen={(path) => buffers.open(path)}
          onActions={(entry) => setTask({ kind: "actions", ...entry })}
        />
      )}
      {task?.kind === "file" && <PathDialog {...asking} title={t("New file")} verb={t("Create")} onSubmit={makeFile} />}
      {task?.kind === "folder" && (
        <PathDialog {...asking} title={t("New folder")} verb={t("Create")} onSubmit={makeFolder} />
      )}
      {task?.kind === "move" && (
        <PathDialog
          {...asking}
          initial={task.path}
          title={t("Rename or move {path}", { path: task.path })}
          verb={t("Move")}
          onSubmit={(to) => move(task.path, to)}
        />
      )}
      {task?.kind === "upload" && (
        <UploadDialog id={id} root={root} folder={task.path} onChange={onChange} onClose={close} />
      )}
      {task?.kind === "actions" && (
        <EntryDialog
          id={id}
          entry={task}
          onChoose={setTask}
          onDeleted={() => {
            buffers.closeSavedIn(task.path);
            onChange();
          }}
          onClose={close}
        />
      )}
    </section>
  );
}
