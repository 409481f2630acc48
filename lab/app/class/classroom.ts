import type Database from "libsql";
import { InputError } from "../../../common/errors.js";
import { oneLine } from "../../../common/text.js";
import type { Exercise } from "../../../grader/exercise/exercise.js";
import { connect, type EngineChoice } from "../../engines/connect.js";
import type { Engine } from "../../engines/engine.js";
import { findExercise } from "../../pods/exercises.js";
import { Pod } from "../../pods/pod.js";
import type { ProgressStore } from "../../pods/progress.js";
import { openDatabase } from "../store/database.js";
import { Tokens } from "../store/tokens.js";
import { classFile, hasClass } from "./location.js";
import type { Learner } from "./roster.js";

export interface Settings {
  exercise: string;
  engine: EngineChoice;
  diskMegabytes: number;
  /** Where learners reach the server, as it last ran. */
  address: { host: string; sshPort: number; url: string };
  /** The pods are removed. The results remain until the next `lab class up`. */
  purged: boolean;
}

export interface Enrolled extends Learner {
  /** Why the pod was stopped and may not start, until it is reset. */
  flag: string | null;
}

const COLUMNS = ["id", "name", "username", "email", "canvasId", "sisId", "section", "key"] as const;

/** The state folder's class. Nothing is held in memory, so the server and the commands always agree. */
export class Classroom {
  readonly tokens: Tokens;
  private readonly database: Database.Database;

  constructor() {
    this.database = openDatabase(classFile());
    this.tokens = new Tokens(this.database);
  }

  static open(): Classroom {
    const classroom = hasClass() ? new Classroom() : undefined;
    if (!classroom?.settings.exercise)
      throw new InputError("There is no class yet.", "Start one with `lab class up ROSTER.csv`.");
    return classroom;
  }

  get settings(): Settings {
    const rows = this.database.prepare("SELECT name, value FROM settings").all() as { name: string; value: string }[];
    return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) as Settings;
  }

  set(change: Partial<Settings>): void {
    const statement = this.database.prepare("INSERT OR REPLACE INTO settings VALUES (?, ?)");
    for (const [name, value] of Object.entries(change)) statement.run(name, JSON.stringify(value));
  }

  get exercise(): Exercise {
    return findExercise(this.settings.exercise);
  }

  engine(): Promise<Engine> {
    return connect(this.settings.engine);
  }

  /** In roster order. */
  learners(): Enrolled[] {
    return this.database.prepare("SELECT * FROM learners ORDER BY rowid").all() as Enrolled[];
  }

  /** By id, or else by a username or email address that only one learner has. */
  find(name: string): Enrolled | undefined {
    const where = (condition: string): Enrolled[] =>
      this.database.prepare(`SELECT * FROM learners WHERE ${condition}`).all({ name }) as Enrolled[];
    const aliased = name ? where("username = :name OR email = :name") : [];
    return where("id = :name")[0] ?? (aliased.length === 1 ? aliased[0] : undefined);
  }

  named(name: string): Enrolled {
    const learner = this.find(name);
    if (!learner) throw new InputError(`The class has no learner ${oneLine(name)}.`, "`lab class status` lists them.");
    return learner;
  }

  /** Adds newcomers and updates the others' details, all or nothing. Nobody is removed. */
  enrol(settings: Partial<Settings>, roster: Learner[]): void {
    const updates = COLUMNS.slice(1).map((column) => `${column} = excluded.${column}`);
    const statement = this.database.prepare(
      `INSERT INTO learners (${COLUMNS}) VALUES (${COLUMNS.map(() => "?")}) ON CONFLICT (id) DO UPDATE SET ${updates}`,
    );
    const enrolAll = this.database.transaction(() => {
      this.set(settings);
      for (const learner of roster) statement.run(COLUMNS.map((column) => learner[column]));
    });
    enrolAll.immediate();
  }

  /** Copies a purged class's records to `file`, and makes room for the next class. */
  retire(file: string): void {
    this.database.prepare("VACUUM INTO ?").run(file);
    this.database
      .transaction(() => this.database.exec("DELETE FROM learners; DELETE FROM progress; DELETE FROM tokens"))
      .immediate();
  }

  flag(id: string, reason: string | null): void {
    this.database.prepare("UPDATE learners SET flag = ? WHERE id = ?").run([reason, id]);
  }

  podOf(id: string): Pod {
    const progress: ProgressStore = {
      read: () => {
        const row = this.database.prepare("SELECT value FROM progress WHERE learner = ?").get(id) as
          | { value: string }
          | undefined;
        return row && JSON.parse(row.value);
      },
      write: (value) =>
        void this.database.prepare("INSERT OR REPLACE INTO progress VALUES (?, ?)").run(id, JSON.stringify(value)),
    };
    return new Pod(id, progress);
  }
}
