import { createHash, randomBytes } from "node:crypto";
import type { Clock } from "../../common/clock.js";
import type { Database } from "./database.js";

/** 128 random bits, in characters that need no quoting in a shell, a URL or a spreadsheet. */
export const newToken = (): string => `lab${randomBytes(16).toString("hex")}`;

/** A token is too random to guess, so a plain hash is enough to store. */
export const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The holder's earlier tokens stay valid. Only a launch from an LMS gives one a lifetime. */
  issue(holder: string, lifetimeMs?: number): string {
    const [token, now] = [newToken(), this.clock()];
    const expiresAt = lifetimeMs ? new Date(now.getTime() + lifetimeMs).toISOString() : null;
    if (expiresAt) this.database.run("DELETE FROM tokens WHERE expiresAt < ?", [now.toISOString()]);
    this.database.run("INSERT INTO tokens VALUES (?, ?, ?, ?)", [hashOf(token), holder, now.toISOString(), expiresAt]);
    return token;
  }

  holderOf(hash: string): string | undefined {
    const sql = "SELECT holder FROM tokens WHERE hash = ? AND (expiresAt IS NULL OR expiresAt > ?)";
    return this.database.all<{ holder: string }>(sql, [hash, this.clock().toISOString()])[0]?.holder;
  }

  /** A launch's link stays in the browser's history, so it signs in once. Gives its expiry, or null for any other token. */
  useUpIfLaunched(hash: string): string | null {
    const sql = "DELETE FROM tokens WHERE hash = ? AND expiresAt IS NOT NULL RETURNING expiresAt";
    return this.database.all<{ expiresAt: string }>(sql, [hash])[0]?.expiresAt ?? null;
  }

  /** Ends the holder's earlier tokens, but not the sign-ins that they began. */
  replace(holder: string): string {
    this.database.run("DELETE FROM tokens WHERE holder = ?", [holder]);
    return this.issue(holder);
  }

  /** With their sign-ins. Also for each holder that is this one, a space and more. No id has a space. */
  revoke(holder: string): void {
    for (const table of ["tokens", "signIns"])
      this.database.run(`DELETE FROM ${table} WHERE holder = :holder OR instr(holder, :holder || ' ') = 1`, { holder });
  }

  /** With their sign-ins. */
  revokeLaunched(): void {
    this.database.run("DELETE FROM tokens WHERE expiresAt IS NOT NULL");
    this.database.run("DELETE FROM signIns WHERE launchEndsAt IS NOT NULL");
  }
}
