import { join } from "node:path";
import type { Clock } from "../../common/clock.js";
import { labHome } from "../home.js";
import { Arrivals } from "./arrivals.js";
import { Visitors } from "./class/visitors.js";
import { Events } from "./events.js";
import { Scheduler } from "./scheduler.js";
import { Database } from "./store/database.js";
import type { Warmth } from "./warmth.js";

/** What the use cases share, for one state folder. A process has one. */
export class App {
  readonly scheduler = new Scheduler();
  readonly events = new Events();
  readonly arrivals = new Arrivals();
  readonly visitors = new Visitors();
  /** Only in a process that stays. */
  warmth?: Warmth;
  // One schema in two files, so that damage to the class leaves a person's own pods alone, and the other way round.
  readonly classDatabase = new Database(join(labHome(), "class.db"));
  readonly ownDatabase = new Database(join(labHome(), "own.db"));

  constructor(readonly clock: Clock = () => new Date()) {}

  close(): void {
    this.events.close();
    for (const database of [this.classDatabase, this.ownDatabase]) database.finish();
  }
}
