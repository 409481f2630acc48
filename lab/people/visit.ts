import { oneLine, shorten } from "../../common/text.js";
import { Attempt } from "../model/attempt.js";
import type { Actor, AuditEntry } from "../store/audit-log.js";
import { mayType, type Staff } from "./access.js";
import { ownHand } from "./hands.js";

const MAX_NAME_LENGTH = 60;

/** One of the staff in a learner's terminal. The learner is told, and the log has it. */
export class Visit {
  /** As the learner sees it. */
  readonly name: string;
  private hasTyped = false;
  private leave?: () => void;

  constructor(
    private readonly staff: Staff,
    private readonly attempt: Attempt,
    private readonly actor: Actor,
  ) {
    const { role, name, holder } = staff;
    this.name = role === "ta" ? `${shorten(oneLine(name || holder), MAX_NAME_LENGTH)} (TA)` : "Your instructor";
  }

  get mayType(): boolean {
    return mayType(this.staff, this.attempt);
  }

  /** The exercise for which the learner's hand is up, if that is another. */
  get handElsewhere(): string | undefined {
    return ownHand(this.attempt)?.elsewhere;
  }

  /** `open` provides the terminal. */
  begin<Terminal>(open: () => Promise<Terminal>): Promise<Terminal> {
    return this.attempt.course.log.record(this.actor, this.entry("join"), async () => {
      const terminal = await open();
      this.leave = this.attempt.app.visitors.enter(this.attempt.pod, this.name);
      return terminal;
    });
  }

  /** The log says that they typed, and not what. */
  noteTyping(): void {
    if (!this.hasTyped) this.attempt.course.log.append(this.actor, this.entry("type"));
    this.hasTyped = true;
    this.attempt.app.visitors.noteTyping(this.attempt.pod, this.actor);
  }

  end(): void {
    this.leave?.();
    this.attempt.course.log.append({ name: this.actor.name }, this.entry("leave"));
  }

  private entry(action: string): AuditEntry {
    return { action, exercise: this.attempt.assignment.name, learners: [this.attempt.id] };
  }
}

/** For a command in the pod. It has the learner's rights, since anything there may send it, and the name of whoever typed last. */
export function asTyped({ app, pod, assignment, id }: Attempt): Attempt {
  const typist = app.visitors.typistIn(pod);
  return new Attempt(assignment, id, typist && { ...typist, role: "learner" });
}
