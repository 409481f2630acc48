import { logForPod } from "../../app/class/staff-log.js";
import { shellCommand } from "../../pods/startup-files.js";
import { learnerFor } from "../app.js";
import { attach } from "../attach.js";
import { actOf } from "../class-output.js";
import type { Host } from "../host.js";
import type { MachineOptions, PodOptions, ReasonOptions } from "../options.js";

export async function run(
  host: Host,
  { machine, ...options }: ReasonOptions & PodOptions & MachineOptions,
): Promise<number> {
  const learner = await learnerFor(host, options);
  return logForPod(learner, actOf(options), { action: "shell", detail: machine && `on ${machine}` }, () =>
    attach(host, learner, machine === undefined ? shellCommand(learner.pod) : ["bash", "--login"], machine),
  );
}
