// What a publish or a regrade would change, as text.
import { printable } from "../../common/text.js";
import { describeSteps, type Move } from "../publishing/regrade-preview.js";
import { table } from "../terminal/table.js";

export const describeChanges = (exercise: string, changes: string[]): string =>
  changes.length > 0
    ? printable(`What changes in ${exercise}:\n${changes.map((change) => `  ${change}\n`).join("")}\n`)
    : "";

export function describeMoves(moves: Move[]): string {
  const rows = moves.map((move) => [
    move.id,
    String(move.before),
    `${move.after}${move.overridden ? " (overridden)" : ""}`,
    describeSteps(move),
  ]);
  return rows.length > 0 ? `${table([["ID", "NOW", "AFTER", "WHAT THE WORK EARNS"], ...rows])}\n` : "";
}
