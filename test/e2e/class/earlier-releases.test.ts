import { join } from "node:path";
import { expect, test } from "vitest";
import { textIn } from "#support/archives.js";
import { newClass } from "#support/class.js";
import { GRADES_CSV, withFirstRelease } from "#support/first-release.js";
import { newLab } from "#support/lab.js";
import { expectSecondReleaseClass, SECOND_RELEASE } from "#support/second-release.js";

test("grading the first release's snapshots changes only the point that a reset had taken", async () => {
  const lab = withFirstRelease(newLab());
  const corrected = GRADES_CSV.replace(/^(dee,.*?),0(.*),0,$/m, "$1,1$2,1,");
  expect(await lab.ok("class", "export")).toBe(corrected);
  expect(await lab.ok("class", "export", "--counts", "last")).toBe(GRADES_CSV);
  const file = join(lab.home, "all.tgz");
  await lab.ok("class", "export", "--format", "workspaces", "--output", file);
  expect(await textIn(file, "./bo/out/slug.txt")).toBe("web-server-01");
});

test("the first release's pod comes up with its work and its point", async () => {
  const lab = withFirstRelease(newLab());
  await lab.up();
  expect(await lab.sh("cat locked.txt")).toBe("private");
  expect(await lab.json("status")).toMatchObject({ exercise: "ansplug", points: 1 });
  await lab.ok("doctor");
});

test("the second release's backup opens whole, with the work that was never graded", async () => {
  const room = await newClass();
  await room.ok("class", "import", join(SECOND_RELEASE, "class.backup"));
  await room.serve();
  await expectSecondReleaseClass(room);
  expect((await room.as("cy+logs", "cat logs/causes.sh")).stdout).toContain("sort -u");
  const { learners } = await room.json("class", "export", "--exercise", "logs");
  expect(learners.map(({ points }) => points)).toEqual([2, 1, 2, 1.5]);
});
