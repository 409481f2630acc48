import { learnerFor } from "../app.js";
import { attach } from "../attach.js";
import type { PodOptions } from "../options.js";

export async function run(options: PodOptions): Promise<number> {
  return attach(await learnerFor(options), ["bash", "--login"]);
}
