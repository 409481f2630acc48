import type { Database } from "./database.js";

export interface Hand {
  learner: string;
  /** By name. */
  exercise: string;
  text: string;
  raisedAt: string;
}

/** The raised hands: one for each learner at most. */
export class Hands {
  constructor(private readonly database: Database) {}

  /** Oldest first. */
  all(): Hand[] {
    return this.database.all("SELECT * FROM hands ORDER BY rowid");
  }

  /** With its place in the queue, from 1. */
  of(learner: string): (Hand & { place: number }) | undefined {
    const place = "(SELECT count(*) FROM hands AS other WHERE other.rowid <= hands.rowid)";
    const sql = `SELECT *, ${place} AS place FROM hands WHERE learner = ?`;
    return this.database.all<Hand & { place: number }>(sql, [learner])[0];
  }

  /** A hand that is up already keeps its place, and its text unless there is a new one. */
  raise({ learner, exercise, text, raisedAt }: Hand): void {
    this.database.run(
      `INSERT INTO hands VALUES (?, ?, ?, ?) ON CONFLICT (learner)
       DO UPDATE SET exercise = excluded.exercise, text = coalesce(nullif(excluded.text, ''), text)`,
      [learner, exercise, text, raisedAt],
    );
  }

  lower(learner: string): void {
    this.database.run("DELETE FROM hands WHERE learner = ?", [learner]);
  }
}
