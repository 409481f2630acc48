import type { Database } from "./database.js";

export interface JoinTerms {
  /** For those who join by it. */
  section?: string;
  /** How many may. */
  limit?: number;
}

export interface JoinLink extends JoinTerms {
  openedAt: string;
  closedAt?: string;
  /** How many have joined by it. */
  joined: number;
}

// A patch leaves out what is null.
const SELECT = `SELECT json_patch('{}', json_object('section', section, 'limit', places, 'openedAt', openedAt,
  'closedAt', closedAt, 'joined', joined)) AS value FROM joinLinks`;

/** By the hashes of their secrets. A closed link stays, so that it can say that it is closed. */
export class JoinLinks {
  constructor(private readonly database: Database) {}

  find(hash: string): JoinLink | undefined {
    return this.database.value(`${SELECT} WHERE hash = ?`, [hash]);
  }

  /** At most one is open. */
  current(): JoinLink | undefined {
    return this.database.value(`${SELECT} WHERE closedAt IS NULL`);
  }

  /** Closes the one before it. */
  open(hash: string, { section, limit }: JoinTerms, time: string): void {
    this.close(time);
    this.database.insert("joinLinks", { hash, section, places: limit, openedAt: time });
  }

  close(time: string): void {
    this.database.run("UPDATE joinLinks SET closedAt = ? WHERE closedAt IS NULL", [time]);
  }

  noteJoined(hash: string, id: string): void {
    this.database.run("UPDATE joinLinks SET joined = joined + 1 WHERE hash = ?", [hash]);
    this.database.insert("unlistedJoiners", { learner: id });
  }

  /** The ids of those who joined by a link, and whom no roster or LMS has listed since. Only their own word says who they are. */
  unlisted(): string[] {
    return this.database.all<{ learner: string }>("SELECT learner FROM unlistedJoiners").map(({ learner }) => learner);
  }

  noteListed(id: string): void {
    this.database.run("DELETE FROM unlistedJoiners WHERE learner = ?", [id]);
  }
}
