import { unlessDamaged } from "../../common/errors.js";
import type { Database } from "../store/database.js";
import { Pods } from "../store/pods.js";
import type { App } from "./app.js";
import { RecentReads } from "./recent-reads.js";
import { SandboxPool } from "./warm-sandboxes.js";

/** What a process that stays keeps from one grade for the next. Sandboxes are owned by pod keys. */
export function keepCaches(app: App): void {
  const sandboxes = new SandboxPool();
  app.caches = { sandboxes, reads: new RecentReads() };
  app.events.subscribe((key) => {
    // After a purge, the name may go to someone else.
    const isMade = (database: Database): boolean => {
      const record = unlessDamaged(() => (database.exists() ? new Pods(database).find(key) : undefined));
      return record !== undefined && !record.purged;
    };
    sandboxes.endFor(key, () => ![app.ownDatabase, app.classDatabase].some(isMade));
  });
}
