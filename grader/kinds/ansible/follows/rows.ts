import { significantLines } from "../../../../common/text.js";
import type { Run } from "../../../sandbox/remote.js";
import type { Change } from "../../../sandbox/requests.js";
import type { Expectation } from "../../expectation.js";
import type { Followed } from "./schema.js";

/** How an artifact failed to follow. Without `row`, it has the wrong shape as a whole. */
export interface Stray {
  file: string;
  /** Set if the altered run did not write the file at all. */
  unwrittenBy?: Run;
  row?: { index: number; name: string; change?: Change; wanted?: string; found: string };
}

const positionOf = ({ column }: Followed, { columns }: Expectation): number => columns?.indexOf(column ?? "") ?? -1;
const cellAt = (line: string, position: number): string => (position < 0 ? line : (line.split(" ")[position] ?? ""));

/** The plugin's column of the right artifact. */
export function cellsOf(plugin: Followed, expectation: Expectation): string[] {
  return (expectation.lines ?? []).map((line) => cellAt(String(line), positionOf(plugin, expectation)));
}

/** What a cell must turn into, unless it only has to show a tag. */
function wantedFor({ type, words }: Followed, usual: string, change: Change | undefined): string | undefined {
  if (!change) return usual;
  if (type === "test") return words?.map(String)[1 - words.map(String).indexOf(usual)] ?? "";
  if ("tag" in change) return undefined;
  return change.values[(change.values.indexOf(usual) + change.shift) % change.values.length];
}

export function strayIn(
  text: string,
  plugin: Followed,
  expectation: Expectation,
  changeAt: (row: number) => Change | undefined,
): Pick<Stray, "row"> | undefined {
  const shows = (cell: string, change: Change | undefined): boolean =>
    change !== undefined && "tag" in change && cell.toLowerCase().includes(change.tag.toLowerCase());
  if (!expectation.lines) return plugin.type !== "test" && shows(text, changeAt(0)) ? undefined : {};
  const [usualLines, lines] = [expectation.lines.map(String), significantLines(text)];
  if (lines.length !== usualLines.length) return {};
  const position = positionOf(plugin, expectation);
  // Altered results may put the rows in another order, so a row is known by another of its fields.
  const nameOf = (line: string): string => cellAt(line, position === 0 ? 1 : 0);
  const byName = new Map(lines.map((line) => [nameOf(line), line]));
  const named =
    new Set(usualLines.map(nameOf)).size === lines.length && usualLines.every((line) => byName.has(nameOf(line)));
  for (const [index, usual] of usualLines.entries()) {
    const found = cellAt((named ? byName.get(nameOf(usual)) : lines[index]) ?? "", position);
    const change = changeAt(index);
    const wanted = wantedFor(plugin, cellAt(usual, position), change);
    // A test's word may carry the tag of another plugin, such as the module that wrote the file.
    const follows =
      wanted === undefined
        ? shows(found, change)
        : plugin.type === "test"
          ? found.startsWith(wanted)
          : found === wanted;
    if (!follows) return { row: { index, name: nameOf(usual), change, wanted, found } };
  }
  return undefined;
}
