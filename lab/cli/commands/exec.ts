import { shellWord } from "../../../common/shell-word.js";
import { shorten } from "../../../common/text.js";
import { logForPod } from "../../app/class/staff-log.js";
import { learnerFor } from "../app.js";
import { attach } from "../attach.js";
import { actOf } from "../class-output.js";
import type { Host } from "../host.js";
import type { MachineOptions, PodOptions, ReasonOptions } from "../options.js";

const MAX_LOGGED_LENGTH = 500;

export async function run(
  host: Host,
  command: string[],
  options: ReasonOptions & PodOptions & MachineOptions,
): Promise<number> {
  const learner = await learnerFor(host, options);
  const { machine } = options;
  const detail = shorten(
    `${machine ? `on ${machine}: ` : ""}${command.map((word) => shellWord(word)).join(" ")}`,
    MAX_LOGGED_LENGTH,
  );
  return logForPod(learner, actOf(options), { action: "exec", detail }, () => attach(host, learner, command, machine));
}
