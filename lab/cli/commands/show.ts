import { show } from "../../terminal/show.js";
import type { Host } from "../host.js";
import { hostInvocation } from "../invocation.js";
import type { PodOptions } from "../options.js";

export async function run(host: Host, step: string | undefined, options: PodOptions): Promise<number> {
  return show(await hostInvocation(host, [step], options));
}
