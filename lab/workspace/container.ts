// A pod's container, apart from its workspace. Call these with the pod locked.

import type { Image } from "../engines/engine.js";
import type { Attempt } from "../model/attempt.js";

async function createContainer(attempt: Attempt, image: Image): Promise<void> {
  await (await attempt.pod.engine()).create(attempt.pod.address(), { image, port: attempt.podRecord().port });
}

/** A new container around the same workspace. Leaves it stopped. */
export async function replaceContainer(attempt: Attempt, image: Image): Promise<void> {
  await (await attempt.pod.engine()).remove(attempt.pod.id, { workspace: false });
  await createContainer(attempt, image);
}

/** Gives a workspace that has lost its container a new one, which is the only way to read it. False if it is gone too. */
export async function provideContainer(attempt: Attempt): Promise<boolean> {
  const { pod } = attempt;
  const engine = await pod.engine();
  if (await engine.find(pod.id)) return true;
  if (pod.adopted) throw pod.missing();
  if (!(await engine.hasWorkspace(pod.id))) return false;
  await createContainer(attempt, await pod.provideImage());
  return true;
}
