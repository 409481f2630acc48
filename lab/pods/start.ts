import { awaitLogin } from "./login.js";
import type { Pod } from "./pod.js";

/** Returns once the pod runs and, where the engine publishes its port, SSH login works. */
export async function start(pod: Pod): Promise<void> {
  const engine = await pod.engine();
  await engine.start(pod.id);
  const { port } = pod.record;
  if (port !== undefined && engine.publishesPorts) await awaitLogin(pod, port);
}
