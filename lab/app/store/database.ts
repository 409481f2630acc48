import { closeSync, existsSync, openSync } from "node:fs";
import Database from "libsql";
import { messageOf, SystemError } from "../../../common/errors.js";

/** Item N takes the schema from version N to N + 1. Never edit one that has been released: add another. */
export const MIGRATIONS = [
  `CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE learners (
     id TEXT PRIMARY KEY COLLATE NOCASE, name TEXT NOT NULL, username TEXT NOT NULL COLLATE NOCASE,
     email TEXT NOT NULL COLLATE NOCASE, canvasId TEXT NOT NULL, sisId TEXT NOT NULL, section TEXT NOT NULL,
     key TEXT NOT NULL, flag TEXT
   );
   CREATE TABLE progress (learner TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE tokens (hash TEXT PRIMARY KEY, holder TEXT NOT NULL, issuedAt TEXT NOT NULL);`,
];

function migrate(database: Database.Database, file: string, migrations: string[]): void {
  const versionNow = (): number =>
    (database.prepare("PRAGMA user_version").get() as { user_version: number }).user_version;
  if (versionNow() > migrations.length) {
    throw new SystemError(
      `${file} has version ${versionNow()}, and this lab reads up to ${migrations.length}.`,
      "Upgrade lab.",
    );
  }
  if (versionNow() === migrations.length) return;
  const upgrade = database.transaction(() => {
    for (const statements of migrations.slice(versionNow())) database.exec(statements);
    database.exec(`PRAGMA user_version = ${migrations.length}`);
  });
  upgrade.immediate();
}

export function openDatabase(file: string, migrations = MIGRATIONS): Database.Database {
  try {
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    const database = new Database(file);
    // The server and the commands share the file.
    database.exec("PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL");
    migrate(database, file, migrations);
    return database;
  } catch (error) {
    if (error instanceof SystemError) throw error;
    throw new SystemError(
      `Cannot open ${file}: ${messageOf(error)}.`,
      "Bring it back from a backup. The learners' work is not in it.",
    );
  }
}
