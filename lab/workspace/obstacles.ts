// Why a file cannot be put in a place, in a learner's words and not in those of mkdir, mv or tar.

import { InputError } from "../../common/errors.js";
import { t } from "../../common/language/message.js";
import { oneLine } from "../../common/text.js";
import { foldersAbove } from "../../common/workspace/listing.js";
import { type Entry, resolvePath, type Workspace } from "../../common/workspace/workspace.js";

/** What in the workspace keeps an entry of this type from being at `path`, if anything. */
export function obstacleTo(
  workspace: Workspace,
  root: string,
  path: string,
  type: Entry["type"],
): InputError | undefined {
  const isNoFolder = (each: string): boolean => {
    if (!workspace.has(each)) return false;
    const target = resolvePath(workspace, root, each);
    return typeof target === "string" ? workspace.get(target)?.type !== "directory" : target.type === "unreadable";
  };
  const file = [...foldersAbove(path)].find(isNoFolder);
  if (file)
    return new InputError(
      t("{file} is a file, so it cannot hold {path}.", { file: oneLine(file), path: oneLine(path) }),
      t("Rename or delete that file first."),
    );
  if (type !== "directory" && workspace.get(path)?.type === "directory")
    return new InputError(
      t("{path} is a folder, so a file cannot take its place.", { path: oneLine(path) }),
      t("Rename or delete that folder first."),
    );
  return undefined;
}

/** Explains a failed change to `path` by the system's reason, with which each of those programs ends its complaint. */
export function failureOf(path: string, complaint: string): InputError {
  const reason = oneLine(complaint.trim().split("\n")[0]?.split(": ").at(-1) ?? "").slice(0, 200);
  const values = { path: oneLine(path), reason };
  if (/^(No space left on device|Disk quota exceeded)$/.test(reason))
    return new InputError(t("The pod's disk has no room for {path}.", values), t("Delete what you do not need first."));
  if (reason === "File name too long")
    return new InputError(t("A name in {path} is too long.", values), t("Choose a shorter name."));
  return new InputError(
    t("{path} could not be changed: {reason}", values),
    t("Choose another name, or fix this in the terminal."),
  );
}
