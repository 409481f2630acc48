import { logForPod } from "../../app/class/staff-log.js";
import { machines } from "../../terminal/machines.js";
import { learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import type { Host } from "../host.js";
import type { ListOptions, PodOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  action: "reset" | undefined,
  names: string[],
  options: ReasonOptions & PodOptions & ListOptions,
): Promise<number> {
  const learner = await learnerFor(host, options);
  const work = (): Promise<number> =>
    machines({ learner, terminal: host.terminal, format: options.format, reset: action && names });
  return action
    ? logForPod(learner, actOf(options), { action: "machines", detail: ["reset", ...names].join(" ") }, work)
    : work();
}
