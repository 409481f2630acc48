import type { Exercise } from "../../../grader/exercise/exercise.js";
import type { Classroom } from "../../app/class/classroom.js";
import type { GradeQueue } from "../../app/scheduler.js";
import type { Pod } from "../../pods/pod.js";

/** What the pages serve: a class, or one person's own pod. */
export interface Site {
  /** The address in the links. */
  url: URL;
  /** Signs cookies. */
  secret: Buffer;
  /** A learner's id or INSTRUCTOR, by a token's hash. */
  holderOf(hash: string): string | undefined;
  nameOf(id: string): string;
  exercise(): Exercise;
  podOf(id: string): Pod;
  /** Starts the pod if it is stopped. */
  wake(id: string): Promise<Pod>;
  queue: GradeQueue;
  classroom?: Classroom;
}
