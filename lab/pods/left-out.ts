import { listed, oneLine, shorten } from "../../common/text.js";

const NAMES_SHOWN = 10;
const NAMES_SHOWN_PER_FOLDER = 3;

/** Many files of one folder are named by that folder, so that they cannot hide the others. */
export function describeLeftOut(paths: string[], tense: "will" | "did" = "did"): string {
  const folderOf = (path: string): string => path.slice(0, path.indexOf("/") + 1) || path;
  const counts = new Map<string, number>();
  for (const folder of paths.map(folderOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const nameOf = (path: string): string => {
    const count = counts.get(folderOf(path)) ?? 0;
    return count > NAMES_SHOWN_PER_FOLDER ? `${count.toLocaleString("en")} in ${folderOf(path)}` : path;
  };
  const names = [...new Set(paths.map(nameOf))];
  const shown = listed(names.slice(0, NAMES_SHOWN).map((name) => shorten(oneLine(name), 120)));
  const files = paths.length === 1 ? "1 file" : `${paths.length.toLocaleString("en")} files`;
  return `${files} ${tense} not fit${names.length > NAMES_SHOWN ? ", among them" : ":"} ${shown}.`;
}
