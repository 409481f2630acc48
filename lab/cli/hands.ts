import { oneLine, shorten } from "../../common/text.js";
import type { Course } from "../model/course.js";
import { waitingHands } from "../people/hands.js";
import { table } from "../terminal/table.js";
import type { Host } from "./host.js";

/** Prints nothing while no hand is up. */
export function showHands(host: Host, course: Course): void {
  const rows = waitingHands(course).map(({ id, name, exercise, text, waitedSeconds }) => [
    `  ${Math.floor(waitedSeconds / 60)} min`,
    id,
    shorten(oneLine(name), 24),
    exercise,
    text,
  ]);
  if (rows.length > 0) host.terminal.out(`Raised hands, oldest first:\n${table(rows)}\n`);
}
