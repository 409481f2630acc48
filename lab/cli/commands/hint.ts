import { hint } from "../../terminal/hint.js";
import { hostInvocation } from "../invocation.js";
import type { PodOptions } from "../options.js";

export async function run(step: string | undefined, options: PodOptions): Promise<number> {
  return hint(await hostInvocation([step], options));
}
