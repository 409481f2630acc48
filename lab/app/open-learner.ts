import { join } from "node:path";
import { DamagedFile, InputError, unlessDamaged } from "../../common/errors.js";
import { readStored, removeStored } from "../pods/stored.js";
import type { App } from "./app.js";
import { Classroom } from "./class/classroom.js";
import { Learner } from "./learner.js";
import type { FirstReleaseProgress } from "./store/first-release.js";

const progressFileOf = ({ pod }: Learner): string => join(pod.folder, "progress.json");

/** The results of a person's own pod, as the first release kept them, until they are in the store. */
export function firstReleaseProgress(learner: Learner): FirstReleaseProgress | undefined {
  return unlessDamaged(() => readStored<FirstReleaseProgress>(progressFileOf(learner), "steps"));
}

export function ownLearner(app: App, name: string): Learner {
  const learner = new Learner(app, name);
  const progress = firstReleaseProgress(learner);
  if (progress)
    unlessDamaged(() => {
      learner.submissions.import(progress);
      removeStored(progressFileOf(learner));
    });
  return learner;
}

function memberNamed(app: App, name: string): Learner | undefined {
  const classroom = new Classroom(app);
  try {
    const member = classroom.find(name);
    return member && classroom.learner(member.id);
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
    // Without the roster, the pod itself tells: only those of the class have no port.
    const member = classroom.learner(name);
    return member.pod.intact && member.pod.record.port === undefined ? member : undefined;
  }
}

/** Whom `--pod NAME` means. */
export async function openLearner(app: App, name: string): Promise<Learner> {
  if (!/^[^\p{C}\s]{1,128}$/u.test(name))
    throw new InputError("That is no name for a pod.", "Use up to 128 characters, without spaces.");
  const member = name !== "default" && app.classDatabase.exists ? memberNamed(app, name) : undefined;
  if (member) return member;
  const { pod } = new Learner(app, name);
  if (pod.adopted) await pod.adopt();
  return ownLearner(app, name);
}
