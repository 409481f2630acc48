import { learnerFor } from "../app.js";
import { attach } from "../attach.js";
import type { PodOptions } from "../options.js";

export async function run(command: string[], options: PodOptions): Promise<number> {
  return attach(await learnerFor(options), command);
}
