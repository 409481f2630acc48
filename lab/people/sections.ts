// One cell of a roster may name several sections: "A, B" from Moodle, and "A and B" or "A, B, and C" from Canvas.
const JOINT = /, and |, | and |,/;

const entriesIn = (cell: string): string[] =>
  cell
    .toLowerCase()
    .split(";")
    .map((entry) => entry.trim())
    .filter(Boolean);

const plain = (entry: string): string => `\n${entry.split(JOINT).join("\n")}\n`;

/**
 * Gives a test for the cells that share a section with `cell`. A semicolon always separates sections. A comma or an "and"
 * does so only around a name that also stands alone in one of `allCells`, so "Mon, 9:00" and "Mon, 14:00" share nothing.
 */
export function sharesSectionWith(cell: string, allCells: string[]): (other: string) => boolean {
  const holds = (text: string, name: string): boolean => entriesIn(text).some((entry) => plain(entry).includes(name));
  const names = [...new Set([cell, ...allCells].flatMap(entriesIn))].map(plain).filter((name) => holds(cell, name));
  return (other) => names.some((name) => holds(other, name));
}
