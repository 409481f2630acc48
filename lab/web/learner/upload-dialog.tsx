import { useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import { Dialog } from "../shared/dialog.js";
import { isRefused, podUrl, send } from "../shared/http.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { t } from "../shared/words.js";

const MAX_FILES = 300;

interface Props {
  id: string;
  root: string;
  folder: string;
  onChange(): void;
  onClose(): void;
}

export function UploadDialog({ id, root, folder, onChange, onClose }: Props) {
  const [target, setTarget] = useState(folder);
  const [taken, setTaken] = useState<File[]>([]);
  const { busy, error, run } = useTask();
  const pathOf = (file: File): string =>
    inWorkspace(root, `${target.trim() || "."}/${file.webkitRelativePath || file.name}`);
  const upload = (files: File[], replace: boolean): Promise<void> =>
    run(async () => {
      if (files.length > MAX_FILES)
        throw new Error(
          t("Up to {count} files can be uploaded at once. Upload an archive, and unpack it in the terminal.", {
            count: MAX_FILES,
          }),
        );
      const refused: File[] = [];
      for (const file of files)
        await send("PUT", podUrl(id, "upload", { path: pathOf(file), replace: String(replace) }), file).catch(
          (failure) => {
            if (replace || !isRefused(failure, 409)) throw failure;
            refused.push(file);
          },
        );
      onChange();
      setTaken(refused);
      if (refused.length === 0) onClose();
    });
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void upload([...(input.files ?? [])], false);
    // Or choosing the same file again would be no change.
    input.value = "";
  };
  return (
    <Dialog title={t("Upload")} onClose={onClose}>
      <label class="field">
        {t("Into this folder of {root}", { root })}
        <input
          value={target}
          placeholder="."
          disabled={busy || taken.length > 0}
          onInput={(event) => setTarget(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        {t("Files to upload")}
        <input type="file" multiple disabled={busy} onChange={choose} />
      </label>
      <label class="field">
        {t("Or a whole folder")}
        <input type="file" {...{ webkitdirectory: true }} disabled={busy} onChange={choose} />
      </label>
      <p role="status" class={taken.length > 0 ? "notice" : undefined}>
        {busy
          ? t("Uploading…")
          : taken.length > 0 &&
            t("These are there already: {paths}. If you replace them, a snapshot keeps the present ones.", {
              paths: taken.map(pathOf).join(", "),
            })}
      </p>
      <Problem text={error} />
      <div class="choices">
        <button type="button" onClick={onClose}>
          {t("Close")}
        </button>
        {taken.length > 0 && (
          <button type="button" class="primary" aria-disabled={busy} onClick={() => upload(taken, true)}>
            {t("Replace")}
          </button>
        )}
      </div>
    </Dialog>
  );
}
