import { comment } from "../../course/adjust.js";
import { assignmentNamed } from "../../model/assignment.js";
import { actorOf } from "../app.js";
import { openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  text: string,
  { exercise, reason }: ExerciseOptions & ReasonOptions,
): Promise<void> {
  const course = openClass(host);
  const { id } = course.named(name);
  comment(assignmentNamed(course, exercise), id, text, actorOf({ reason }));
  host.terminal.out(text.trim() ? `${id} sees it on their page, and with \`lab course\`.\n` : "The comment is gone.\n");
}
