import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { formatReport, grade, loadExercise, verdictCache } from "#grader/index.js";

import { exerciseWith } from "#support/exercises.js";
import { workspaceOf } from "#support/workspaces.js";

const says = (path, text, more = {}) => ({ kind: "file", path, lines: [text], ...more });
const openSandbox = () => Promise.reject(new Error("a `file` check needs no sandbox"));
const graded = (exercise, workspace, more = {}) => grade({ exercise, workspace, openSandbox, sandboxes: 1, ...more });
const formatted = (report, format) => formatReport(report, format, { columns: 80, colour: false }, report.total);

const weighted = loadExercise(
  exerciseWith({
    steps: [
      { points: 2.5, work: ["a"], checks: [says("a", "1"), says("b", "2")] },
      {
        points: 10,
        partial: true,
        work: ["c"],
        checks: [
          says("c", "3"),
          says("secret", "expected-value", { hidden: true, advice: "Think again." }),
          says("d", "4"),
        ],
      },
    ],
  }),
);
const partlyRight = workspaceOf({ a: "1", b: "2", c: "3", secret: "own-value", d: "4" });

test("a step earns all of its points or none, and a partial one a share for each check", async () => {
  const pointsFor = async (workspace, more) =>
    (await graded(weighted, workspace, more)).steps.map(({ points }) => points);
  expect(await pointsFor(partlyRight)).toEqual([2.5, 6.66]);
  expect(await pointsFor(workspaceOf({ a: "1", c: "wrong", d: "4" }))).toEqual([0, 3.33]);
  expect(await pointsFor(partlyRight, { given: ["1"] })).toEqual([0, 6.66]);
  expect(await pointsFor(workspaceOf({ d: "4" }), { unbegunToo: true })).toEqual([0, 0]);
});

test("every format carries the points, and none a hidden check's values", async () => {
  const report = await graded(weighted, partlyRight);
  const [text, json, junit, gradescope] = await Promise.all(
    ["text", "json", "junit", "gradescope"].map((format) => formatted(report, format)),
  );
  expect(text).toMatch(/1\/2 passed, 9.16 of 12.5 points[\s\S]* 2.5\/2.5\n.* 6.66\/10\n/);
  expect(JSON.parse(json)).toMatchObject({ points: 9.16, possible: 12.5 });
  const { testsuite } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(junit).testsuites;
  expect(testsuite.testcase[1].properties.property).toEqual([
    { name: "points", value: "6.66" },
    { name: "possible", value: "10" },
  ]);
  expect(JSON.parse(gradescope)).toMatchObject({
    score: 9.16,
    tests: [{ max_score: 2.5 }, { score: 6.66, max_score: 10 }],
  });
  for (const each of [text, json, junit, gradescope]) {
    expect(each).toContain("A hidden check fails. Think again.");
    expect(each).not.toMatch(/secret|-value/);
  }
});

test("a partial step names each check that it fails", async () => {
  const report = await graded(weighted, workspaceOf({ a: "1", b: "2", c: "wrong", d: "4" }));
  for (const format of ["text", "gradescope"])
    expect(await formatted(report, format)).toContain(
      "Also not met: A hidden check. A hidden check fails. Think again.",
    );
});

test("one cached verdict serves the learner and whoever may see hidden checks", async () => {
  const cache = verdictCache(new Map(), partlyRight);
  const revealed = await formatted(await graded(weighted, partlyRight, { cache, showHidden: true }), "text");
  expect(revealed).toMatch(/secret .* Think again\.\n[\s\S]*expected-value/);
  expect(JSON.stringify(await graded(weighted, partlyRight, { cache }))).not.toMatch(/secret|-value/);
});

test("work that passes is never todo, whatever `work` says, and work that is not begun fails only if asked", async () => {
  const steps = [{ work: [{ path: "site.yml", mentions: "notify" }], checks: [says("roles/web", "notify")] }];
  const exercise = loadExercise(exerciseWith({ steps }));
  const statusOf = async (files, more) => (await graded(exercise, workspaceOf(files), more)).steps[0].status;
  expect(await statusOf({ "site.yml": "roles", "roles/web": "notify" })).toBe("pass");
  expect(await statusOf({ "site.yml": "roles" })).toBe("todo");
  expect(await statusOf({ "site.yml": "roles" }, { unbegunToo: true })).toBe("fail");
  expect(await statusOf({ "site.yml": "notify" })).toBe("fail");
});

test.for([{ mode: 0o600 }, { gid: 50 }, { data: Buffer.from("other") }])(
  "%j inside a `work` folder begins its step",
  async (change) => {
    const steps = [{ work: ["share"], checks: [{ kind: "file", path: "share/a/b", mode: "2770" }] }];
    const exercise = loadExercise(exerciseWith({ steps }, { "scaffold/share/a/b": "text" }));
    const workspace = new Map(exercise.scaffold).set("share/a/b", { ...exercise.scaffold.get("share/a/b"), ...change });
    expect((await graded(exercise, workspace)).steps[0].status).toBe("fail");
  },
);
