import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "#lab/store/database.js";
import { JoinLinks } from "#lab/store/join-links.js";
import { MIGRATIONS } from "#lab/store/migrations/migrations.js";
import { hashOf, Tokens } from "#lab/store/tokens.js";
import { atEnd } from "#support/at-end.js";
import { scratchFolder } from "#support/folders.js";

test("from version 5, tokens stay, and those who joined by a link wait for a roster", () => {
  const file = join(scratchFolder(), "class.db");
  const old = new Database(file, MIGRATIONS.slice(0, 5));
  const blank = { name: "", username: "", email: "", canvasId: "", sisId: "", section: "", key: "" };
  const time = "2026-04-05T00:00:00.000Z";
  for (const [id, joinedAt] of Object.entries({ listed: null, joined: time, launched: time }))
    old.insert("learners", { ...blank, id, joinedAt });
  old.run("INSERT INTO ltiUsers VALUES ('lms', '2', 'launched', '', '', 'learner', 'learner', 'launched')");
  old.insert("tokens", { hash: hashOf("token"), holder: "joined", issuedAt: time });
  old.close();

  const database = new Database(file, MIGRATIONS);
  atEnd(() => database.close());
  expect(new JoinLinks(database).unlisted()).toEqual(["joined"]);
  expect(new Tokens(database, () => new Date()).holderOf(hashOf("token"))).toBe("joined");
});
