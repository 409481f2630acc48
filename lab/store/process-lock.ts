import { openConnection, SQLITE_BUSY, sqliteCodeOf } from "./connection.js";

/**
 * A lock that the system frees as soon as its process ends, however that ends. SQLite takes it, since Node has no call
 * for one. Gives what releases it, or undefined if another process holds it.
 */
export function tryLock(file: string): (() => void) | undefined {
  const connection = openConnection(file, 0);
  try {
    connection.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return () => connection.close();
  } catch (error) {
    connection.close();
    if (sqliteCodeOf(error) === SQLITE_BUSY) return undefined;
    throw error;
  }
}
