import { createHash, randomBytes } from "node:crypto";
import type { Clock } from "../../common/clock.js";
import type { Database } from "./database.js";

/** 128 random bits, in characters that need no quoting in a shell, a URL or a spreadsheet. */
export const newToken = (): string => `lab${randomBytes(16).toString("hex")}`;

/** A token is too random to guess, so a plain hash is enough to store. */
export const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

interface Terms {
  /** Only a launch from an LMS gives one. */
  lifetimeMs?: number;
  /** Someone who came by a launch has asked for it. */
  isViaLms?: boolean;
}

export class Tokens {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** The holder's earlier tokens stay valid. */
  issue(holder: string, { lifetimeMs, isViaLms = false }: Terms = {}): string {
    const [token, now] = [newToken(), this.clock()];
    const expiresAt = lifetimeMs ? new Date(now.getTime() + lifetimeMs).toISOString() : null;
    if (expiresAt) this.database.run("DELETE FROM tokens WHERE expiresAt < ?", [now.toISOString()]);
    const row = { hash: hashOf(token), holder, issuedAt: now.toISOString(), expiresAt, isViaLms: Number(isViaLms) };
    this.database.insert("tokens", row);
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

  /** The tokens of launches, those that launched instructors had issued, and the sign-ins of both. */
  revokeLaunched(): void {
    this.database.exec(`
      DELETE FROM signIns WHERE launchEndsAt IS NOT NULL OR link IN (SELECT hash FROM tokens WHERE isViaLms);
      DELETE FROM tokens WHERE expiresAt IS NOT NULL OR isViaLms;`);
  }
}
