import { show } from "../../terminal/show.js";
import { hostInvocation } from "../invocation.js";
import type { PodOptions } from "../options.js";

export async function run(step: string | undefined, options: PodOptions): Promise<number> {
  return show(await hostInvocation([step], options));
}
