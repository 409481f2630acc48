import { steps } from "../../terminal/steps.js";
import type { Host } from "../host.js";
import { hostInvocation } from "../invocation.js";
import type { ListOptions, PodOptions } from "../options.js";

export async function run(host: Host, options: PodOptions & ListOptions): Promise<number> {
  return steps(await hostInvocation(host, [], options));
}
