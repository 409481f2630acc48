import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { list } from "../../../common/language/message.js";
import { foldersAbove } from "../../../common/workspace/listing.js";
import type { FileList } from "../../server/http/api.js";
import { Button, Field, type Typed, VERBATIM } from "../shared/controls.js";
import { Dialog, DialogButton, submitting } from "../shared/dialog.js";
import { FileTree } from "../shared/file-tree.js";
import { podUrl, useFetched } from "../shared/http.js";
import { Notice, Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

/** As many as the server lists at once. */
const MAX_FOLDERS = 30;

/** A path as a person types it in root's home, in the form that the tree has. */
function wholePath(typed: string): string {
  const parts: string[] = [];
  for (const part of (typed.startsWith("/") ? typed : `/root/${typed.replace(/^~(\/|$)/, "")}`).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/** A machine's files. A folder is read when it is opened, since the whole is too large to list or to watch. */
export function MachineFiles({ name }: { name: string }) {
  const { id, buffers, podRevision } = usePod();
  const active = buffers.active.value;
  // The tree has its paths without the first slash.
  const selected = active?.isOnMachine ? active.path.value.slice(1) : undefined;
  const [opened, setOpened] = useState<string[]>([]);
  const note = (paths: string[]): void =>
    setOpened((before) => [...new Set([...paths, ...before])].slice(0, MAX_FOLDERS - 1));
  useEffect(() => note([...foldersAbove(selected ?? "")]), [selected]);
  const query = new URLSearchParams(["", ...opened].map((path) => ["folder", `/${path}`]));
  const revision = useMemo(() => [podRevision, opened], [podRevision, opened, active?.inPod.value === "same"]);
  const { value, error, reload } = useFetched<FileList>(`${podUrl(id, "files")}?${query}`, revision);
  // The tree stays while another folder is read.
  const shown = useRef(value);
  shown.current = value ?? shown.current;
  const { files, shortened = [] } = shown.current ?? {};

  const dialog = (close: () => void) => {
    const open = async ({ path = "" }: Typed): Promise<void> => {
      close();
      await buffers.open(wholePath(path.trim()));
    };
    return (
      <Dialog title={t("Open or make a file")} choices={[submitting(t("Open"), open)]} onClose={close}>
        <Field label={t("Path on {name}", { name })} name="path" autocomplete="off" {...VERBATIM} required />
      </Dialog>
    );
  };
  const tooLong = t("Only some of the files in {folders} are listed. Open others by their path.", {
    folders: list(shortened),
  });
  return (
    <>
      <div class="bar starters wrap">
        <DialogButton text={t("Open or make…")} class="quiet" dialog={dialog} />
        <Button text={t("Refresh")} class="quiet" onClick={reload} />
      </div>
      <Problem text={error} />
      <Notice text={shortened.length > 0 && tooLong} role="status" />
      {files && (
        <FileTree
          files={files.map(({ path, type }) => ({ path: path.slice(1), type }))}
          selected={selected}
          onOpen={(path) => buffers.open(`/${path}`)}
          onToggle={(path) => note([path])}
        />
      )}
    </>
  );
}
