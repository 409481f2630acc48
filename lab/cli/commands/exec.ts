import { attach } from "../attach.js";
import { openPod } from "../open-pod.js";
import type { PodOptions } from "../options.js";

export async function run(command: string[], options: PodOptions): Promise<number> {
  return attach(await openPod(options.pod), command);
}
