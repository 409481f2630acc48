import { shellWord } from "../../../common/shell-word.js";
import { shorten } from "../../../common/text.js";
import { logForPod } from "../../people/audit.js";
import { attemptFor } from "../app.js";
import { attach } from "../attach.js";
import type { Host } from "../host.js";
import type { MachineOptions, PodOptions, ReasonOptions } from "../options.js";

const MAX_LOGGED_LENGTH = 500;

export async function run(
  host: Host,
  command: string[],
  options: ReasonOptions & PodOptions & MachineOptions,
): Promise<number> {
  const attempt = await attemptFor(host, options);
  const { machine } = options;
  const detail = shorten(
    `${machine ? `on ${machine}: ` : ""}${command.map((word) => shellWord(word)).join(" ")}`,
    MAX_LOGGED_LENGTH,
  );
  return logForPod(attempt, { action: "exec", detail }, () => attach(host, attempt, command, machine));
}
