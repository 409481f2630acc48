import { useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import type { FileList } from "../../server/http/api.js";
import { Button, Field, type Typed, VERBATIM } from "../shared/controls.js";
import { type Closable, Dialog, primary, submitting } from "../shared/dialog.js";
import { type Entry, FileTree, nameOf } from "../shared/file-tree.js";
import { download, podUrl, request, useFetched, useTask } from "../shared/http.js";
import { Notice, Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";
import { MachineFiles } from "./machine-files.js";
import { usePod } from "./pod.js";
import { UploadDialog } from "./upload-dialog.js";

type FileTask = { kind: "file" | "folder" | "upload" | "move"; path: string } | ({ kind: "actions" } & Entry);

interface Props extends Closable {
  entry: Entry;
  onChoose(task: FileTask): void;
}

/** What can be done with one file or folder. */
function EntryDialog({ entry: { path, type }, onChoose, onClose }: Props) {
  const { id, buffers } = usePod();
  const [isDeleting, setDeleting] = useState(false);
  const task = useTask();
  const remove = async (): Promise<void> => {
    await request("DELETE", podUrl(id, "file", { path }));
    buffers.closeSavedIn(path);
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

interface PathProps extends Closable {
  title: string;
  verb: string;
  initial?: string;
  /** Gets the path from the top of the workspace, and whether it was typed as a folder's. The dialog stays, with its text, if this fails. */
  onSubmit(path: string, isFolder: boolean): Promise<unknown>;
}

function PathDialog({ title, verb, initial, onSubmit, onClose }: PathProps) {
  const { root } = usePod();
  const submit = ({ path = "" }: Typed) =>
    onSubmit(inWorkspace(root, path.trim()), /(^|\/)\.{0,2}$/.test(path.trim())).then(onClose);
  return (
    <Dialog title={title} choices={[submitting(verb, submit)]} onClose={onClose}>
      <Field
        label={t("Path in {root}", { root })}
        name="path"
        defaultValue={initial}
        autocomplete="off"
        {...VERBATIM}
        required
        onFocus={({ currentTarget: input }) => input.setSelectionRange(input.value.length, input.value.length)}
      />
    </Dialog>
  );
}

function WorkspaceFiles({ isFirstUse }: { isFirstUse: boolean }) {
  const { id, revision, buffers } = usePod();
  const { value, error } = useFetched<FileList>(podUrl(id, "files"), revision);
  const [task, setTask] = useState<FileTask>();
  const close = (): void => setTask(undefined);
  const makeFile = async (path: string, isFolder: boolean): Promise<void> => {
    if (isFolder) throw new Error(t("That is a folder's path. Add the file's name after the slash."));
    const isThere = value?.files.some((each) => each.path === path && each.type === "file");
    if (!isThere) await request("PUT", podUrl(id, "upload", { path }), new Blob());
    // Once the dialog has given the focus back.
    close();
    await buffers.open(path);
  };
  const makeFolder = (path: string): Promise<void> => request("POST", podUrl(id, "folder"), { path });
  const move = async (from: string, typed: string, isTypedAsFolder: boolean): Promise<void> => {
    // Into a folder that is there, as `mv` does, or into a new one.
    const isFolder =
      isTypedAsFolder || typed === "" || value?.files.some(({ path, type }) => path === typed && type === "directory");
    const to = isFolder && typed !== from ? `${typed && `${typed}/`}${nameOf(from)}` : typed;
    if (to !== from) await buffers.move(from, to, () => request("POST", podUrl(id, "move"), { from, to }));
  };
  const beingMade = t("Your pod for this exercise is being made. The first time, that takes a few seconds.");
  const asking = { onClose: close, initial: task?.path && `${task.path}/` };
  return (
    <>
      <div class="bar starters wrap">
        <Button text={t("New file")} class="quiet" onClick={() => setTask({ kind: "file", path: "" })} />
        <Button text={t("New folder")} class="quiet" onClick={() => setTask({ kind: "folder", path: "" })} />
        <Button text={t("Upload")} class="quiet" onClick={() => setTask({ kind: "upload", path: "" })} />
      </div>
      <Problem text={error} />
      <Notice text={isFirstUse && !value && !error && beingMade} role="status" />
      {value && (
        <FileTree
          files={value.files}
          selected={buffers.active.value?.path.value}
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
          onSubmit={(to, isFolder) => move(task.path, to, isFolder)}
        />
      )}
      {task?.kind === "upload" && <UploadDialog folder={task.path} onClose={close} />}
      {task?.kind === "actions" && <EntryDialog entry={task} onChoose={setTask} onClose={close} />}
    </>
  );
}

/** `login` is the machine whose files come first. */
export function FilesPane({ isFirstUse, login }: { isFirstUse: boolean; login?: string }) {
  const [wantsPod, setWantsPod] = useState(false);
  return (
    <section class="files" aria-label={t("Files")}>
      {login && (
        <div class="bar">
          <ul class="plain tabs terminals" aria-label={t("Whose files")}>
            {[false, true].map((isPod) => (
              <li key={isPod}>
                <Button
                  text={isPod ? t("Pod") : login}
                  class="quiet"
                  aria-current={isPod === wantsPod}
                  onClick={() => setWantsPod(isPod)}
                />
              </li>
            ))}
          </ul>
        </div>
      )}
      {login && !wantsPod ? <MachineFiles name={login} /> : <WorkspaceFiles isFirstUse={isFirstUse} />}
    </section>
  );
}
