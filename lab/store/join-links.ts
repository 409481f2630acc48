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

interface Row {
  section: string | null;
  places: number | null;
  openedAt: string;
  closedAt: string | null;
  joined: number;
}

const linkIn = ({ section, places, openedAt, closedAt, joined }: Row): JoinLink => ({
  section: section ?? undefined,
  limit: places ?? undefined,
  openedAt,
  closedAt: closedAt ?? undefined,
  joined,
});

/** By the hashes of their secrets. A closed link stays, so that it can say that it is closed. */
export class JoinLinks {
  constructor(private readonly database: Database) {}

  find(hash: string): JoinLink | undefined {
    return this.database.all<Row>("SELECT * FROM joinLinks WHERE hash = ?", [hash]).map(linkIn)[0];
  }

  /** At most one is open. */
  current(): JoinLink | undefined {
    return this.database.all<Row>("SELECT * FROM joinLinks WHERE closedAt IS NULL").map(linkIn)[0];
  }

  /** Closes the one before it. */
  open(hash: string, { section, limit }: JoinTerms, time: string): void {
    this.close(time);
    this.database.insert("joinLinks", { hash, section, places: limit, openedAt: time });
  }

  close(time: string): void {
    this.database.run("UPDATE joinLinks SET closedAt = ? WHERE closedAt IS NULL", [time]);
  }

  countJoined(hash: string): void {
    this.database.run("UPDATE joinLinks SET joined = joined + 1 WHERE hash = ?", [hash]);
  }
}
