import { t } from "../shared/words.js";
import type { FileBuffer } from "./buffer.js";

/** What the editor says of a file that depends on where the file is. */
export function wordsAbout({ isOnMachine, path: { value: path } }: FileBuffer) {
  if (isOnMachine)
    return {
      gone: t("Moved or deleted on the machine. Save makes it again"),
      changed: t("Unsaved, and changed on the machine"),
      loaded: t("Loaded from the machine. Ctrl+Z brings your text back"),
      never: t("Not on the machine until you save it"),
      conflict: t("{path} has changed on the machine", { path }),
      load: t("Load the machine's version"),
      difference: t(
        "Something changed it after you opened it, so your text is not saved. Lines with - are only on the machine, and lines with + are only in yours.",
      ),
      kept: t("If you overwrite it, a snapshot keeps the machine's version, except of a log or a temporary file."),
    };
  return {
    gone: t("Moved or deleted in the pod. Save makes it again"),
    changed: t("Unsaved, and changed in the pod"),
    loaded: t("Loaded from the pod. Ctrl+Z brings your text back"),
    never: t("Not in the pod until you save it"),
    conflict: t("{path} has changed in the pod", { path }),
    load: t("Load the pod's version"),
    difference: t(
      "Something changed it after you opened it, so your text is not saved. Lines with - are only in the pod, and lines with + are only in yours.",
    ),
    kept: t("If you overwrite it, a snapshot keeps the pod's version."),
  };
}
