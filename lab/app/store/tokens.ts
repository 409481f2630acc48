import { createHash, randomBytes } from "node:crypto";
import type { Clock } from "../../../common/clock.js";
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

  /** The holder's earlier tokens stay valid. */
  issue(holder: string): string {
    const token = newToken();
    this.database.run("INSERT INTO tokens VALUES (?, ?, ?)", [hashOf(token), holder, this.clock().toISOString()]);
    return token;
  }

  holderOf(hash: string): string | undefined {
    return this.database.all<{ holder: string }>("SELECT holder FROM tokens WHERE hash = ?", [hash])[0]?.holder;
  }

  revoke(holder: string): void {
    this.database.run("DELETE FROM tokens WHERE holder = ?", [holder]);
  }
}
