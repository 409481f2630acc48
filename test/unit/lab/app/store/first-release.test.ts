import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FIRST_RELEASE, GRADES_CSV, printed } from "#support/first-release.js";
import { newState } from "#support/state.js";

function firstRelease() {
  const lab = newState();
  cpSync(join(FIRST_RELEASE, "state"), lab.home, { recursive: true });
  return lab;
}

test("its class exports the same points and results, each as one submission", async () => {
  const lab = firstRelease();
  expect(await lab.ok("class", "export", "--no-grade")).toBe(GRADES_CSV);
  expect(await lab.json("class", "export", "--no-grade")).toMatchObject(JSON.parse(printed("grades.json")));
  expect((await lab.json("class", "history", "bo")).submissions).toMatchObject([{ cause: "import", points: 1 }]);
});

test("a pod outside the class has its results and snapshots", async () => {
  const lab = firstRelease();
  expect(await lab.json("steps")).toMatchObject({ ...JSON.parse(printed("steps.json")), points: 1 });
  const [{ givenThrough: _, ...stored }] = JSON.parse(printed("snapshots.json")).snapshots;
  expect((await lab.json("snapshots")).snapshots).toMatchObject([{ ...stored, given: [] }]);
  const [caughtUp] = (await lab.json("snapshots", "--pod", "bo")).snapshots;
  expect(caughtUp.given).toEqual(["1"]);
  expect(caughtUp).not.toHaveProperty("givenThrough");
});
