import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import type { Exercise } from "../../../grader/exercise/exercise.js";
import { connect, type EngineChoice } from "../../engines/connect.js";
import type { Engine } from "../../engines/engine.js";
import { findExercise } from "../../pods/exercises.js";
import type { App } from "../app.js";
import { CLASS } from "../events.js";
import { Learner } from "../learner.js";
import type { Database } from "../store/database.js";
import { Tokens } from "../store/tokens.js";
import type { RosterEntry } from "./roster.js";

export interface Settings {
  exercise: string;
  engine: EngineChoice;
  diskMegabytes: number;
  /** Where learners reach the server, as it last ran. */
  address: { host: string; sshPort: number; url: string };
  /** A purge has begun, so a login no longer makes a pod. */
  purging?: boolean;
  /** The pods are removed. The results remain until the next `lab class up`. */
  purged: boolean;
}

export interface Member extends RosterEntry {
  /** Why the pod was stopped and may not start, until it is reset. */
  flag: string | null;
  revokedAt: string | null;
}

const COLUMNS = ["id", "name", "username", "email", "canvasId", "sisId", "section", "key"] as const;

/** The state folder's class. Nothing is held in memory, so the server and the commands always agree. */
export class Classroom {
  readonly tokens: Tokens;
  private readonly database: Database;

  constructor(readonly app: App) {
    this.database = app.classDatabase;
    this.tokens = new Tokens(this.database, app.clock);
  }

  static open(app: App): Classroom {
    const classroom = new Classroom(app);
    if (!app.classDatabase.exists || !classroom.settings.exercise)
      throw new InputError("There is no class yet.", "Start one with `lab class up ROSTER.csv`.");
    return classroom;
  }

  get settings(): Settings {
    const rows = this.database.all<{ name: string; value: string }>("SELECT name, value FROM settings");
    return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) as Settings;
  }

  set(change: Partial<Settings>): void {
    for (const [name, value] of Object.entries(change))
      this.database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", [name, JSON.stringify(value)]);
  }

  requireOpen(): void {
    if (this.settings.purged)
      throw new InputError(
        "This class has ended, and its pods are removed.",
        "`lab class up ROSTER.csv` starts a new one.",
      );
  }

  get exercise(): Exercise {
    return findExercise(this.settings.exercise);
  }

  engine(): Promise<Engine> {
    return connect(this.settings.engine);
  }

  /** In roster order. */
  members(): Member[] {
    return this.database.all("SELECT * FROM learners ORDER BY rowid");
  }

  get ids(): string[] {
    return this.members().map(({ id }) => id);
  }

  /** By id, or else by a username or email address that only one learner has. */
  find(name: string): Member | undefined {
    const where = (condition: string): Member[] =>
      this.database.all(`SELECT * FROM learners WHERE ${condition}`, { name });
    const [byId] = where("id = :name");
    const aliased = name && !byId ? where("username = :name OR email = :name") : [];
    return byId ?? (aliased.length === 1 ? aliased[0] : undefined);
  }

  named(name: string): Member {
    const member = this.find(name);
    if (!member) throw new InputError(`The class has no learner ${oneLine(name)}.`, "`lab class status` lists them.");
    return member;
  }

  learner(id: string): Learner {
    return new Learner(this.app, id, this);
  }

  /** Adds newcomers and updates the others' details, all or nothing. Nobody is removed. */
  enrol(settings: Partial<Settings>, roster: RosterEntry[]): void {
    const updates = COLUMNS.slice(1).map((column) => `${column} = excluded.${column}`);
    const sql = `INSERT INTO learners (${COLUMNS}) VALUES (${COLUMNS.map(() => "?")}) ON CONFLICT (id) DO UPDATE SET ${updates}`;
    this.database.transaction(() => {
      this.set(settings);
      for (const entry of roster)
        this.database.run(
          sql,
          COLUMNS.map((column) => entry[column]),
        );
    });
    this.app.events.publish(CLASS);
  }

  /** Copies a purged class's records to `file`, and makes room for the next class. */
  retire(file: string): void {
    this.database.copyTo(file);
    this.database.transaction(() => {
      for (const table of ["learners", "submissions", "tokens"]) this.database.run(`DELETE FROM ${table}`);
    });
  }

  flag(id: string, reason: string | null): void {
    this.database.run("UPDATE learners SET flag = :reason WHERE id = :id AND flag IS NOT :reason", { reason, id });
  }

  setRevoked(id: string, time: string | null): void {
    this.database.run("UPDATE learners SET revokedAt = ? WHERE id = ?", [time, id]);
  }
}
