import { useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import { Field } from "../shared/controls.js";
import { type Closable, Dialog, primary } from "../shared/dialog.js";
import { isRefused, podUrl, send, useTask } from "../shared/http.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

const MAX_FILES = 300;

export function UploadDialog({ folder, onClose }: Closable & { folder: string }) {
  const { id, root } = usePod();
  const [target, setTarget] = useState(folder);
  const [taken, setTaken] = useState<File[]>([]);
  const task = useTask();
  const { busy, run } = task;
  const pathOf = (file: File): string =>
    inWorkspace(root, `${target.trim() || "."}/${file.webkitRelativePath || file.name}`);
  const upload = async (files: File[], replace: boolean): Promise<void> => {
    if (files.length > MAX_FILES)
      throw new Error(
        t("Up to {count} files can be uploaded at once. Upload an archive, and unpack it in the terminal.", {
          count: MAX_FILES,
        }),
      );
    const refused: File[] = [];
    for (const file of files) {
      const url = podUrl(id, "upload", { path: pathOf(file), replace: String(replace) });
      await send("PUT", url, file).catch((failure) => {
        if (replace || !isRefused(failure, 409)) throw failure;
        refused.push(file);
      });
    }
    setTaken(refused);
    if (refused.length === 0) onClose();
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    void run(() => upload(files, false));
    // Or choosing the same file again would be no change.
    input.value = "";
  };
  const choices = [taken.length > 0 && primary(t("Replace"), () => upload(taken, true))];
  const picking = { type: "file", disabled: busy, onChange: choose } as const;
  return (
    <Dialog title={t("Upload")} closer={t("Close")} choices={choices} task={task} onClose={onClose}>
      <Field
        label={t("Into this folder of {root}", { root })}
        value={target}
        placeholder="."
        disabled={busy || taken.length > 0}
        onInput={(event) => setTarget(event.currentTarget.value)}
      />
      <Field label={t("Files to upload")} {...picking} multiple />
      <Field label={t("Or a whole folder")} {...picking} {...{ webkitdirectory: true }} />
      <p role="status" class={taken.length > 0 ? "notice" : undefined}>
        {busy
          ? t("Uploading…")
          : taken.length > 0 &&
            t("These are there already: {paths}. If you replace them, a snapshot keeps the present ones.", {
              paths: taken.map(pathOf).join(", "),
            })}
      </p>
    </Dialog>
  );
}
