import { InputError } from "../../common/errors.js";
import { hasClass } from "../app/class/location.js";
import { Pod } from "../pods/pod.js";

export async function openPod(name: string): Promise<Pod> {
  if (!/^[^\p{C}\s]{1,128}$/u.test(name))
    throw new InputError("That is no name for a pod.", "Use up to 128 characters, without spaces.");
  if (name !== "default" && hasClass()) {
    const classroom = new (await import("../app/class/classroom.js")).Classroom();
    const learner = classroom.find(name);
    if (learner) return classroom.podOf(learner.id);
  }
  const pod = new Pod(name);
  if (pod.adopted) await pod.adopt();
  return pod;
}
