import { inWorkspace } from "../../../common/workspace/typed-path.js";
import { Dialog } from "../shared/dialog.js";
import { Problem } from "../shared/problem.js";
import { useTask } from "../shared/requests.js";
import { t } from "../shared/words.js";

interface Props {
  title: string;
  verb: string;
  root: string;
  initial?: string;
  /** Gets the path from the top of the workspace. The dialog stays, with its text, if this fails. */
  onSubmit(path: string): Promise<unknown>;
  onClose(): void;
}

export function PathDialog({ title, verb, root, initial, onSubmit, onClose }: Props) {
  const { busy, error, run } = useTask();
  const submit = (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("path")).trim();
    return run(() => onSubmit(inWorkspace(root, typed)).then(onClose));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        <label class="field">
          {t("Path in {root}", { root })}
          <input
            name="path"
            defaultValue={initial}
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            required
            onFocus={({ currentTarget: input }) => input.setSelectionRange(input.value.length, input.value.length)}
          />
        </label>
        <Problem text={error} />
        <div class="choices">
          <button type="button" onClick={onClose}>
            {t("Cancel")}
          </button>
          <button type="submit" class="primary" aria-disabled={busy}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
