import type Sqlite from "libsql";
import { type FirstReleaseProgress, importedRow } from "./first-release.js";

export type Migration = (database: Sqlite.Database) => void;

/** Item N takes the schema from version N to N + 1. Never edit one that has been released: add another. */
export const MIGRATIONS: Migration[] = [
  (database) =>
    database.exec(`
      CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
      CREATE TABLE learners (
        id TEXT PRIMARY KEY COLLATE NOCASE, name TEXT NOT NULL, username TEXT NOT NULL COLLATE NOCASE,
        email TEXT NOT NULL COLLATE NOCASE, canvasId TEXT NOT NULL, sisId TEXT NOT NULL, section TEXT NOT NULL,
        key TEXT NOT NULL, flag TEXT
      );
      CREATE TABLE progress (learner TEXT PRIMARY KEY, value TEXT NOT NULL);
      CREATE TABLE tokens (hash TEXT PRIMARY KEY, holder TEXT NOT NULL, issuedAt TEXT NOT NULL);`),

  (database) => {
    database.exec(`
      ALTER TABLE learners ADD COLUMN revokedAt TEXT;
      CREATE TABLE submissions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, learner TEXT NOT NULL, exercise TEXT NOT NULL, version TEXT,
        snapshot TEXT, digest TEXT, takenAt TEXT NOT NULL, gradedAt TEXT, cause TEXT NOT NULL,
        verdicts TEXT NOT NULL, details TEXT NOT NULL
      );
      CREATE INDEX submissionsInOrder ON submissions (learner, exercise, takenAt, id);
      CREATE UNIQUE INDEX oneImportEach ON submissions (learner) WHERE cause = 'import';`);
    const results = database
      .prepare(
        "SELECT learner, progress.value, settings.value AS exercise FROM progress, settings WHERE name = 'exercise'",
      )
      .all() as { learner: string; value: string; exercise: string }[];
    const insert = database.prepare(`
      INSERT INTO submissions (learner, exercise, takenAt, gradedAt, cause, verdicts, details)
      VALUES (:learner, :exercise, :takenAt, :gradedAt, 'import', :verdicts, :details)`);
    for (const { learner, value, exercise } of results)
      insert.run({
        learner,
        exercise: JSON.parse(exercise),
        ...importedRow(JSON.parse(value) as FirstReleaseProgress),
      });
    database.exec("DROP TABLE progress");
  },
];
