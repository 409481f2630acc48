import { randomBytes } from "node:crypto";
import { SILENT } from "#common/progress.js";
import { readTar } from "#common/workspace/archive.js";
import { overlay } from "#common/workspace/workspace.js";
import { capture } from "#lab/engines/capture.js";
import { connect } from "#lab/engines/connect.js";
import { NO_NEEDS } from "#lab/engines/engine.js";
import { atEnd } from "#support/at-end.js";

export const newPrefix = () => `lab-${randomBytes(4).toString("hex")}-`;

/** An engine, and the address of a pod on it that is removed at the end. */
export async function unmadePod(choice) {
  const [engine, prefix] = [await connect(choice), newPrefix()];
  const pod = { id: `${prefix}one`, root: "/root/work" };
  atEnd(() => engine.remove(pod.id, { workspace: true }));
  return {
    engine,
    prefix,
    pod,
    image: await engine.provideImage(NO_NEEDS, SILENT),
    sh: (script, input) => capture(engine, pod.id, ["sh", "-c", script], input),
    read: () => engine.readWorkspace(pod, readTar),
  };
}

export async function runningPod(choice, workspace = overlay()) {
  const made = await unmadePod(choice);
  const { engine, pod, image } = made;
  await engine.renew(pod, { image }, workspace);
  await engine.start(pod.id);
  return made;
}
