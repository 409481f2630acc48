import { groupBy } from "../../common/groups.js";
import { counted, listedUpTo } from "../../common/text.js";
import { shownName } from "../../common/workspace/names.js";

const NAMES_SHOWN_PER_FOLDER = 3;

/** Many files of one folder are named by that folder, so that they cannot hide the others. */
export function describeLeftOut(paths: string[], tense: "will" | "did" = "did"): string {
  const folderOf = (path: string): string => path.slice(0, path.indexOf("/") + 1) || path;
  const byFolder = groupBy(paths, folderOf);
  const nameOf = (path: string): string => {
    const count = byFolder.get(folderOf(path))?.length ?? 0;
    return count > NAMES_SHOWN_PER_FOLDER ? `${count.toLocaleString("en")} in ${folderOf(path)}` : path;
  };
  const names = [...new Set(paths.map(nameOf))].map(shownName);
  return `${counted(paths.length, "file")} ${tense} not fit: ${listedUpTo(names)}.`;
}

export const describeUnread = (machine: string): string =>
  `The machine ${machine} gives no answer, so what was done there since its last snapshot is not saved.`;
