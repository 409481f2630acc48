import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "#lab/store/database.js";
import { Ledger } from "#lab/store/ledger.js";
import { MIGRATIONS } from "#lab/store/migrations/migrations.js";
import { atEnd } from "#support/at-end.js";
import { scratchFolder } from "#support/folders.js";

test("from version 6, records stay, and answers are kept for each learner and exercise until they are set aside", () => {
  const [file, at] = [join(scratchFolder(), "class.db"), "2026-04-05T00:00:00.000Z"];
  const reading = { at, digest: "d", given: [], version: "v" };
  const old = new Database(file, MIGRATIONS.slice(0, 6));
  new Ledger(old, "logs").addReading("ann", reading);
  old.close();

  const database = new Database(file, MIGRATIONS);
  atEnd(() => database.close());
  const [logs, other] = [new Ledger(database, "logs"), new Ledger(database, "other")];
  expect([logs.lastReading("ann"), logs.answers("ann")]).toEqual([reading, []]);
  const answer = (text) => ({ step: "1", question: "#1", text, at });
  for (const id of ["ann", "bob"]) logs.addAnswer(id, answer("080"));
  other.addAnswer("ann", answer("other"));
  logs.setAnswersAside("ann", at);
  logs.addAnswer("ann", answer("81"));
  expect([logs.answers("ann"), logs.answers("bob"), other.answers("ann")]).toEqual(
    ["81", "080", "other"].map((text) => [answer(text)]),
  );
});
