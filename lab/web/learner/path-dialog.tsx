import { inWorkspace } from "../../../common/workspace/typed-path.js";
import { type Closable, Dialog, submitting } from "../shared/dialog.js";
import { Field, type Typed, VERBATIM } from "../shared/form.js";
import { useTask } from "../shared/http.js";
import { t } from "../shared/words.js";
import { usePod } from "./pod.js";

interface Props extends Closable {
  title: string;
  verb: string;
  initial?: string;
  /** Gets the path from the top of the workspace. The dialog stays, with its text, if this fails. */
  onSubmit(path: string): Promise<unknown>;
}

export function PathDialog({ title, verb, initial, onSubmit, onClose }: Props) {
  const { root } = usePod();
  const task = useTask();
  const submit = ({ path = "" }: Typed) => task.run(() => onSubmit(inWorkspace(root, path.trim())).then(onClose));
  return (
    <Dialog title={title} choices={[submitting(verb, submit)]} task={task} onClose={onClose}>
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
