import { InputError } from "../../common/errors.js";
import { OverLimit } from "../../common/workspace/limits.js";
import type { Workspace } from "../../common/workspace/workspace.js";
import { type Exercise, scaffoldOf } from "../../grader/exercise/exercise.js";
import { capture } from "../engines/capture.js";
import { connect, type EngineChoice, placeOf } from "../engines/connect.js";
import type { Image, Progress } from "../engines/engine.js";
import { replaceWorkspace } from "../engines/live-workspace.js";
import { referenceTo } from "./exercises.js";
import { admit, awaitLogin } from "./login.js";
import { readForSaving } from "./oversize.js";
import type { Pod } from "./pod.js";
import { startingProgress } from "./progress.js";
import { readWorkspace, takeSnapshot } from "./workspace.js";

export interface PodPlan {
  exercise: Exercise;
  engine: EngineChoice;
  port?: number;
}

/** From here on, a crash is fixed by `lab up`, which lays the stored workspace. */
export async function markPending(pod: Pod, workspace: Workspace, givenThrough: number): Promise<void> {
  pod.update({
    pending: await pod.snapshots.keep(workspace),
    givenThrough,
    purged: undefined,
    generation: (pod.record.generation ?? 0) + 1,
  });
  pod.progress.write(startingProgress(pod.exercise, givenThrough));
}

export async function layInPlace(pod: Pod, workspace: Workspace): Promise<void> {
  const engine = await pod.engine();
  const { root } = pod.address;
  const mode = (workspace.get(".")?.mode ?? 0o755).toString(8);
  const { exitCode } = await capture(engine, pod.id, [
    "sh",
    "-c",
    'find "$0" -mindepth 1 -delete && chmod "$1" "$0"',
    root,
    mode,
  ]);
  if (exitCode !== 0) {
    if (pod.adopted)
      throw new InputError(
        "The pod cannot empty its workspace.",
        "Run `docker compose up --detach --force-recreate`, then `lab up --pod compose`.",
      );
    return layInNewPod(pod, workspace, await engine.provideImage(pod.exercise.packages, SILENT));
  }
  await replaceWorkspace(engine, pod.address, workspace);
  pod.update({ pending: undefined });
}

export async function layInNewPod(pod: Pod, workspace: Workspace, image: Image): Promise<void> {
  const engine = await pod.engine();
  if (pod.adopted) {
    await engine.start(pod.id);
    return layInPlace(pod, workspace);
  }
  await engine.renew(pod.address, { image, port: pod.record.port }, workspace);
  pod.update({ pending: undefined });
}

export const SILENT: Progress = { step() {}, detail() {} };

export async function start(pod: Pod): Promise<void> {
  const engine = await pod.engine();
  await engine.start(pod.id);
  const { port } = pod.record;
  if (port === undefined) return;
  const login = await admit(pod, port);
  if (engine.publishesPorts) await awaitLogin(pod, login, port);
}

async function finishPending(pod: Pod, pending: string, image: Image): Promise<void> {
  const engine = await pod.engine();
  const workspace = await pod.snapshots.open(pending);
  // The learner may have gone on working since the crash, unless this is the pod's first workspace.
  if (pod.record.generation !== 1 && (await engine.find(pod.id))) {
    await engine.stop(pod.id);
    // It can be over the limit only if the command that was cut short had --skip-large.
    const { workspace: found } = await readForSaving(pod, { skipLarge: true });
    await takeSnapshot(pod, found, "restore");
  }
  await layInNewPod(pod, workspace, image);
}

/** A new container around the same workspace. */
async function recreate(pod: Pod, image: Image, progress: Progress): Promise<void> {
  const engine = await pod.engine();
  progress.step("Replacing the pod for its new image or port. The workspace is kept.");
  try {
    await takeSnapshot(pod, await readWorkspace(pod), "upgrade");
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    progress.step(`${error.message} It is kept without a snapshot.`);
  }
  await engine.remove(pod.id, { workspace: false });
  await engine.create(pod.address, { image, port: pod.record.port });
}

/** For a pod that is new, or whose workspace was removed behind lab's back. */
async function makeAnew(pod: Pod, image: Image, recover: boolean, progress: Progress): Promise<void> {
  const newest = recover ? pod.snapshots.list().find(({ exercise }) => exercise === pod.exercise.name) : undefined;
  if (newest) progress.step(`The pod's workspace is gone from the engine. Bringing back snapshot ${newest.id}.`);
  const workspace = newest ? await pod.snapshots.open(newest.digest) : scaffoldOf(pod.exercise);
  await markPending(pod, workspace, newest?.givenThrough ?? 0);
  await layInNewPod(pod, workspace, image);
}

function requireSamePlan(pod: Pod, { exercise, engine }: PodPlan): void {
  const record = pod.stored;
  if (!record || record.purged) return;
  const held = record.exercise === referenceTo(exercise) ? undefined : `holds the exercise ${record.exercise}`;
  const fault = held ?? (placeOf(record.engine) === placeOf(engine) ? undefined : `lives on ${placeOf(record.engine)}`);
  if (!fault) return;
  throw new InputError(
    `This pod ${fault}.`,
    `Start a second pod by adding \`--pod NAME --port N\`, or remove this one with ${pod.command("down --purge")}.`,
  );
}

/** Brings the pod to running from whatever state it is in, and never drops work on the way. */
export async function up(pod: Pod, plan: PodPlan, progress: Progress): Promise<void> {
  requireSamePlan(pod, plan);
  if (pod.adopted && !pod.stored) throw pod.missing();
  const engine = await connect(plan.engine);
  const image = await engine.provideImage(plan.exercise.packages, progress);
  await pod.locked(async () => {
    requireSamePlan(pod, plan);
    const before = pod.stored;
    pod.save({
      givenThrough: 0,
      ...before,
      name: pod.name,
      exercise: referenceTo(plan.exercise),
      engine: plan.engine,
      port: plan.port,
    });
    const state = await engine.find(pod.id);
    if (before?.pending) await finishPending(pod, before.pending, image);
    else if (pod.adopted && !state) throw pod.missing();
    else if (before?.purged) await makeAnew(pod, image, false, progress);
    else if (!state && (await engine.hasWorkspace(pod.id)))
      await engine.create(pod.address, { image, port: plan.port });
    else if (!state) await makeAnew(pod, image, true, progress);
    else if (!pod.adopted && (state.imageIdentity !== image.identity || state.port !== plan.port))
      await recreate(pod, image, progress);
    await start(pod);
  });
}

export async function stop(pod: Pod): Promise<void> {
  const engine = await pod.engine();
  await pod.locked(() => engine.stop(pod.id));
}
