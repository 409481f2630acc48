// Ids for people whom no roster names: those who come by a join link, or from an LMS.

import { assignmentsOf } from "../model/assignment.js";
import { attemptsOf } from "../model/attempt.js";
import type { Course } from "../model/course.js";
import { ownPods } from "../model/open-attempt.js";
import type { RosterEntry } from "../model/person.js";
import { idProblem } from "./roster/roster.js";

/** What follows the + of ID+EXERCISE. An email address has its + before the @. */
const EXERCISE_PART = /\+[^+@]*$/;

export const NEWCOMER: Omit<RosterEntry, "id"> = {
  name: "",
  username: "",
  email: "",
  canvasId: "",
  sisId: "",
  section: "",
  role: "learner",
  key: "",
};

export const folded = (name: string): string => name.normalize("NFKC").toLowerCase();

export const canBeId = (id: string): boolean => !idProblem(id, "id") && !EXERCISE_PART.test(id);

/** The ids that could be taken for someone else's, or whose pods could: in the class, once in it, or outside it. */
export class TakenIds {
  private readonly names = new Set<string>();
  /** Two names may share a pod's key, which holds only a short hash. */
  private readonly keys = new Set<string>();
  private readonly keysOf: (id: string) => string[];

  constructor(course: Course) {
    const assignments = assignmentsOf(course);
    this.keysOf = (id) => attemptsOf(course, [id], assignments).map(({ pod }) => pod.key);
    for (const record of course.records()) this.add(record);
    for (const [key, { name }] of [...ownPods(course.app), ...course.pods.all()]) {
      this.keys.add(key);
      this.addName(name);
    }
  }

  has(id: string): boolean {
    return this.names.has(folded(id)) || this.keysOf(id).some((key) => this.keys.has(key));
  }

  add({ id, username, email, sisId }: RosterEntry): void {
    for (const name of [id, username, email, sisId]) this.addName(name);
    for (const key of this.keysOf(id)) this.keys.add(key);
  }

  private addName(name: string): void {
    this.names.add(folded(name.replace(EXERCISE_PART, "")));
  }
}
