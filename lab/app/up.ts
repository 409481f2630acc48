import { posix } from "node:path";
import { debugError } from "../../common/debug.js";
import { InputError, unlessDamaged } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import { listed } from "../../common/text.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import { connect, type EngineChoice, placeOf } from "../engines/connect.js";
import { SSH_PORT } from "../engines/engine.js";
import { DEFAULT_EXERCISE } from "../installation.js";
import { deliver } from "../pods/deliver.js";
import { bundledExercises, findExercise, referenceTo } from "../pods/exercises.js";
import { bringUp } from "../pods/lifecycle.js";
import type { Pod, PodRecord } from "../pods/pod.js";
import { readWorkspace, takeSnapshot, workOf } from "../pods/workspace.js";
import type { Learner } from "./learner.js";
import { firstReleaseProgress } from "./open-learner.js";

/** What the person asked for. The rest is as the pod, or its class, has it. */
export interface PodChoices {
  exercise?: string;
  engine?(remembered?: EngineChoice): EngineChoice;
  port?: number;
}

type Plan = Pick<PodRecord, "exercise" | "engine" | "port">;

function requireSamePlan(pod: Pod, { exercise, engine }: Plan): void {
  const record = pod.intact;
  if (!record || record.purged) return;
  const held = record.exercise === exercise ? undefined : `holds the exercise ${record.exercise}`;
  const fault = held ?? (placeOf(record.engine) === placeOf(engine) ? undefined : `lives on ${placeOf(record.engine)}`);
  if (!fault) return;
  throw new InputError(
    `This pod ${fault}.`,
    `Start a second pod by adding \`--pod NAME --port N\`, or remove this one with ${pod.command("down --purge")}.`,
  );
}

function exerciseNamed(pod: Pod, name: string, asked: string | undefined): Exercise {
  const exercise = asked === undefined && !bundledExercises().includes(name) ? undefined : findExercise(asked ?? name);
  if (exercise?.name === name) return exercise;
  throw new InputError(
    `The pod's record is lost, and its work is on the exercise ${name}.`,
    `Name that exercise, or its folder: ${pod.command("up EXERCISE")}.`,
  );
}

function exerciseFor({ assignment }: Learner, asked: string): { reference: string; exercise: Exercise } {
  if (asked === assignment?.reference) return assignment;
  const exercise = findExercise(asked);
  return exercise.folder === assignment?.exercise.folder ? assignment : { reference: referenceTo(exercise), exercise };
}

/** For a pod that has lost its record and the copy: what its container, snapshots and results still tell. */
async function rebuildRecord(learner: Learner, asked: string | undefined, engine: EngineChoice, progress: Progress) {
  const { pod } = learner;
  const state = await (await connect(engine)).find(pod.id);
  const [newest] = pod.snapshots.list();
  const name = state?.root ? posix.basename(state.root) : newest?.exercise;
  if (name === undefined) return undefined;
  const exercise = learner.assignment?.reference ?? referenceTo(exerciseNamed(pod, name, asked));
  const verdicts = unlessDamaged(() => learner.submissionsFor(exercise).list())?.at(-1)?.verdicts ?? [];
  const oldResults = firstReleaseProgress(learner)?.steps.map(({ number, given }) => ({ id: String(number), given }));
  // In doubt a step counts as given: a reset can undo that, and nothing takes a point back.
  const marked = [...verdicts, ...(oldResults ?? [])].filter(({ given }) => given).map(({ id }) => id);
  const given = [...new Set([...(newest?.given ?? []), ...marked])];
  progress.step(
    `The pod's record was lost. It is rebuilt for ${name}, with these steps given: ${listed(given) || "none"}.`,
  );
  return {
    name: pod.storedName,
    exercise,
    engine,
    port: state?.port,
    given,
    generation: 2,
  } satisfies PodRecord;
}

/**
 * Brings the learner's pod to running, from whatever state it is in. `requireAllowed` runs under the pod's lock,
 * so that it sees what a command that held the lock just before has done.
 */
export async function up(
  learner: Learner,
  choices: PodChoices,
  progress: Progress,
  requireAllowed = (): void => {},
): Promise<void> {
  const { pod, classroom, assignment } = learner;
  if (pod.adopted && !pod.intact) throw pod.missing();
  const remembered =
    pod.intact ?? (assignment && { engine: assignment.classroom.settings.engine, exercise: assignment.reference });
  const engineChoice = choices.engine?.(remembered?.engine) ?? remembered?.engine ?? { name: "docker" };
  const asked = choices.exercise ?? remembered?.exercise;
  const known = pod.intact ?? (await rebuildRecord(learner, asked, engineChoice, progress));
  const { reference, exercise } = exerciseFor(learner, asked ?? known?.exercise ?? DEFAULT_EXERCISE);
  // Compose chooses its own port, and a class's pods have no network.
  const port = pod.adopted || classroom ? known?.port : (choices.port ?? known?.port ?? SSH_PORT);
  const plan = { exercise: reference, engine: engineChoice, port };
  requireSamePlan(pod, plan);
  const image = await (await connect(engineChoice)).provideImage(exercise, progress);
  await learner.change(async () => {
    requireAllowed();
    requireSamePlan(pod, plan);
    pod.save({ name: pod.storedName, given: [], ...(pod.intact ?? known), ...plan });
    // To purge a pod of one's own is to start over. In a class, it was not the learner's choice.
    await bringUp(pod, image, classroom ? "resume" : "afresh", progress);
    // The pod is usable without, and a server tries again.
    if (assignment) await deliver(pod, assignment.reference).catch(debugError);
  });
}

/** In a course, a snapshot dates the work, in case no server runs when it falls due. */
async function dateWork({ assignment, pod }: Learner): Promise<void> {
  if (!assignment?.course || pod.record.pending || !(await (await pod.engine()).find(pod.id))?.running) return;
  await takeSnapshot(pod, workOf(pod, (await readWorkspace(pod)).workspace), "grade");
}

/** `isWanted` is asked under the pod's lock, which a login takes too. */
export function stop(learner: Learner, isWanted = (): boolean => true): Promise<void> {
  const { pod } = learner;
  return learner.change(async () => {
    // The workspace stays on the engine, so a stop loses nothing without its snapshot.
    await dateWork(learner).catch(debugError);
    if (isWanted()) await (await pod.engine()).stop(pod.id);
  });
}
