import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "#lab/store/database.js";
import { MIGRATIONS } from "#lab/store/migrations/migrations.js";
import { Platforms } from "#lab/store/platforms.js";
import { Tokens } from "#lab/store/tokens.js";
import { atEnd } from "#support/at-end.js";
import { scratchFolder } from "#support/folders.js";

test("from version 5, a course stays bound, and the logins from after the LMS came end when it is left", () => {
  const file = join(scratchFolder(), "class.db");
  const old = new Database(file, MIGRATIONS.slice(0, 5));
  const day = (number) => `2026-04-0${number}T00:00:00.000Z`;
  const bound = { course: { id: "42", deployment: "1" } };
  old.insert("ltiPlatforms", { key: "bound", value: JSON.stringify(bound) });
  old.insert("ltiPlatforms", { key: "parked", value: JSON.stringify({ isParked: true }) });
  old.insert("log", { entry: JSON.stringify({ at: day(2), action: "lti" }) });
  const rows = [
    { hash: "before", holder: "ann", issuedAt: day(1) },
    { hash: "after", holder: "ann", issuedAt: day(3) },
    { hash: "board", holder: ":instructor", issuedAt: day(3) },
    { hash: "launch", holder: ":instructor lms-0123456789 Someone", issuedAt: day(3), expiresAt: day(4) },
  ];
  for (const row of rows) old.insert("tokens", row);
  old.close();

  const database = new Database(file, MIGRATIONS);
  atEnd(() => database.close());
  const tokens = new Tokens(database, () => new Date(day(3)));
  const valid = () => rows.map(({ hash }) => hash).filter((hash) => tokens.holderOf(hash));
  expect(new Platforms(database).all()).toEqual([{ key: "bound", ...bound }, { key: "parked" }]);
  expect(valid()).toEqual(["before", "after", "board"]);
  tokens.revokeLaunched();
  expect(valid()).toEqual(["before", "board"]);
});
