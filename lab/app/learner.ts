import type { Exercise } from "../../grader/exercise/exercise.js";
import { findExercise } from "../pods/exercises.js";
import { Pod } from "../pods/pod.js";
import type { App } from "./app.js";
import type { Classroom } from "./class/classroom.js";
import { Submissions } from "./store/submissions.js";

/** A pod and its results: a member of the class, or the person at this machine. Make one for each request. */
export class Learner {
  readonly pod: Pod;

  constructor(
    readonly app: App,
    readonly id: string,
    readonly classroom?: Classroom,
  ) {
    this.pod = new Pod(id, app.clock);
  }

  get exercise(): Exercise {
    return this.classroom && !this.pod.intact ? findExercise(this.reference) : this.pod.exercise;
  }

  get stepIds(): string[] {
    return this.exercise.steps.map(({ id }) => id);
  }

  get submissions(): Submissions {
    return this.submissionsFor(this.reference);
  }

  /** `exercise` is a bundled name or a folder. */
  submissionsFor(exercise: string): Submissions {
    return new Submissions(this.classroom ? this.app.classDatabase : this.app.ownDatabase, {
      learner: this.id,
      exercise,
    });
  }

  /** Changes the pod under its lock, and then tells whoever listens, even if the change failed half way. */
  change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.pod.locked(work).finally(() => this.app.events.publish(this.pod.key));
  }

  /** A member of the class has results even while they have no pod. */
  private get reference(): string {
    return this.classroom ? (this.pod.intact ?? this.classroom.settings).exercise : this.pod.record.exercise;
  }
}
