import type { Database } from "./database.js";

/** For one exercise: why a learner's pod was stopped and may not start, until it is reset. */
export class Flags {
  constructor(
    private readonly database: Database,
    private readonly exercise: string,
  ) {}

  all(): Map<string, string> {
    const sql = "SELECT learner, reason FROM flags WHERE exercise = ?";
    const rows = this.database.all<{ learner: string; reason: string }>(sql, [this.exercise]);
    return new Map(rows.map(({ learner, reason }) => [learner, reason]));
  }

  set(learner: string, reason: string): void {
    this.database.run("INSERT OR REPLACE INTO flags VALUES (?, ?, ?)", [this.exercise, learner, reason]);
  }

  clear(learner: string): void {
    this.database.run("DELETE FROM flags WHERE exercise = ? AND learner = ?", [this.exercise, learner]);
  }
}
