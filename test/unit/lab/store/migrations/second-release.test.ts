import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { podlessState } from "#support/podless-class.js";
import { expectSecondReleaseClass, SECOND_RELEASE } from "#support/second-release.js";

test("the second release's state folder opens whole, with what a killed server left in SQLite's log", async () => {
  const room = await podlessState();
  cpSync(join(SECOND_RELEASE, "state"), room.home, { recursive: true });
  await room.serve();
  await expectSecondReleaseClass(room);
  const own = room.openApp().ownDatabase.all("SELECT learner, cause FROM submissions");
  expect(own).toEqual([{ learner: "default", cause: "grade" }]);
});
