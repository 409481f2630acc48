import type { Port } from "../../common/port.js";
import type { Attempt } from "../model/attempt.js";
import type { Actor } from "../store/audit-log.js";
import { Forbidden, mayType, type Staff } from "./access.js";

/** One of the staff at a learner's port. The rights and the log are those of a visit to the terminal. */
export class PortVisit {
  private hasSent = false;

  constructor(
    private readonly staff: Staff,
    private readonly attempt: Attempt,
    private readonly actor: Actor,
    private readonly target: Port,
  ) {}

  begin(): void {
    this.log(this.actor, "open-port");
  }

  /** Before a request that may change something, which could earn points as typing can. */
  admitChange(): void {
    if (!mayType(this.staff, this.attempt))
      throw new Forbidden("You may only look at this site.", "You can send its forms while the learner's hand is up.");
    if (!this.hasSent) this.log(this.actor, "send-to-port");
    this.hasSent = true;
  }

  end(): void {
    this.log({ name: this.actor.name }, "close-port");
  }

  private log(actor: Omit<Actor, "role">, action: string): void {
    const { course, assignment, id } = this.attempt;
    const detail = `${this.target.host}:${this.target.port}`;
    course.log.append(actor, { action, exercise: assignment.name, learners: [id], detail });
  }
}
