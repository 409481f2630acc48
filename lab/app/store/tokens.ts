import { createHash, randomBytes } from "node:crypto";
import type Database from "libsql";

/** Holds the instructor's tokens. No learner's id can start with a colon. */
export const INSTRUCTOR = ":instructor";

/** 128 random bits, in characters that need no quoting in a shell, a URL or a spreadsheet. */
export const newToken = (): string => `lab${randomBytes(16).toString("hex")}`;

/** A token is too random to guess, so a plain hash is enough to store. */
export const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

export class Tokens {
  constructor(private readonly database: Database.Database) {}

  /** The holder's earlier tokens stay valid. */
  issue(holder: string): string {
    const token = newToken();
    this.database.prepare("INSERT INTO tokens VALUES (?, ?, ?)").run(hashOf(token), holder, new Date().toISOString());
    return token;
  }

  holderOf(hash: string): string | undefined {
    return (
      this.database.prepare("SELECT holder FROM tokens WHERE hash = ?").get(hash) as { holder: string } | undefined
    )?.holder;
  }

  revoke(holder: string): void {
    this.database.prepare("DELETE FROM tokens WHERE holder = ?").run(holder);
  }
}
