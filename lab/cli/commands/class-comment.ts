import { comment } from "../../app/course/adjust.js";
import { actOf, openClass } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  name: string,
  text: string,
  { exercise, reason }: ExerciseOptions & ReasonOptions,
): Promise<void> {
  const classroom = openClass(host);
  const { id } = classroom.named(name);
  comment(classroom.assignment(exercise), id, text, actOf({ reason }));
  host.terminal.out(text.trim() ? `${id} sees it on their page, and with \`lab course\`.\n` : "The comment is gone.\n");
}
