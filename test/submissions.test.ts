import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { parse as parseYaml, stringify } from "yaml";
import { newClass, SHELL_EXERCISE, SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "./support/class.js";
import { eventually, sandboxesOf } from "./support/lab.js";

const SOLVE_BOTH = `${SOLVE_STEP_ONE}; ${SOLVE_STEP_TWO}`;
const room = await newClass();
const exercise = join(room.home, "logs");
const work = (id, script) => room.sh(script, "--pod", id);
const historyOf = async (id) => (await room.json("class", "history", id)).submissions;

async function exported(...flags) {
  const { stdout, stderr, exitCode } = await room.run(["class", "export", ...flags]);
  const totals = Object.fromEntries(parse(stdout, { columns: true }).map(({ id, total }) => [id, Number(total)]));
  return { totals, stderr, exitCode, named: [...stderr.matchAll(/^lab: (\w+): /gm)].map(([, id]) => id) };
}

beforeAll(async () => {
  cpSync(SHELL_EXERCISE, exercise, { recursive: true });
  await room.enrol("id\nann\nbo\ncy\ndee\neve\n", "--exercise", exercise);
  await room.serve();
  await room.handOut();
});

test("a reset, a restore and a catch-up cost no point, and status shows the latest result beside them", async () => {
  await room.as("ann", `${SOLVE_BOTH}; lab grade`);
  await room.ok("class", "reset", "ann", "--yes");
  expect(await room.row("ann")).toMatchObject({
    points: 2,
    steps: [{ status: "todo", points: 1 }, { status: "todo" }],
  });
  expect(await exported("--counts", "last", "--no-grade")).toMatchObject({ totals: { ann: 0 }, stderr: "" });
  await room.ok("class", "restore", "ann", "--yes");
  expect(await room.row("ann")).toMatchObject({ points: 2, steps: [{ status: "pass" }, { status: "pass" }] });
  expect(await exported("--counts", "last", "--no-grade")).toMatchObject({ totals: { ann: 2 }, stderr: "" });
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  await room.as("ann", "lab grade");
  expect((await exported()).totals).toEqual({ ann: 2, bo: 0, cy: 0, dee: 0, eve: 0 });
  expect((await exported("--counts", "last")).totals.ann).toBe(0);
  expect(await room.json("status", "--pod", "ann")).toMatchObject({ passed: 1, points: 2 });
});

test("the history holds a record of each grade, and none for a learner who did nothing", async () => {
  const verdict = (id, status, given = false) => ({ id, status, given });
  expect(await historyOf("ann")).toMatchObject([
    {
      cause: "grade",
      snapshot: "1",
      version: expect.stringMatching(/^\w{64}$/),
      verdicts: [verdict("1", "pass"), verdict("2", "pass")],
    },
    { cause: "grade", snapshot: "2", points: 2, verdicts: [verdict("1", "pass", true), verdict("2", "todo")] },
  ]);
  expect(await room.ok("class", "history", "ann")).toMatch(/grade +1 +\w{8} +✓ +✓ +2\n.*grade +2 +\w{8} +g +· +2/);
  expect(await historyOf("eve")).toEqual([]);
});

test("an export grades work that was never checked, also if a reset has saved it; --no-grade names it", async () => {
  await work("bo", SOLVE_BOTH);
  await work("cy", SOLVE_STEP_ONE);
  await room.ok("class", "reset", "cy", "--yes");
  expect(await exported("--no-grade")).toMatchObject({ totals: { bo: 0, cy: 0 }, named: ["bo", "cy"], exitCode: 0 });
  expect((await room.json("class", "export", "--no-grade")).learners[2].stale).toContain("snapshot 1");
  expect(await exported()).toMatchObject({ totals: { bo: 2, cy: 1 }, stderr: "", exitCode: 0 });
  expect(await exported("--no-grade", "--counts", "last")).toMatchObject({ totals: { bo: 2, cy: 0 }, stderr: "" });
  await exported();
  expect(await historyOf("cy")).toMatchObject([{ cause: "export", snapshot: "1" }]);
});

test("a slow grade of older work does not overwrite a newer one", async () => {
  await work("dee", "echo 'sleep 4; echo wrong' > causes.sh");
  // Naming the exercise keeps the grade in the command's own process, where it can be held up.
  const slow = room.run(["grade", "2", "--pod", "dee", "--exercise", exercise]);
  await eventually(() => sandboxesOf(slow.pid)).not.toEqual([]);
  slow.kill("SIGSTOP");
  await work("dee", SOLVE_STEP_TWO);
  await room.ok("grade", "2", "--pod", "dee");
  slow.kill("SIGCONT");
  expect((await slow).exitCode).toBe(1);
  expect((await room.row("dee")).steps[1].status).toBe("pass");
  expect(await historyOf("dee")).toMatchObject([
    { verdicts: [{ status: "fail" }] },
    { verdicts: [{ status: "pass" }] },
  ]);
  expect((await exported("--counts", "last", "--no-grade")).totals.dee).toBe(1);
});

test("a pod that fails is named, in an export of grades and in one of workspaces", async () => {
  await work("dee", "truncate -s 50M hoard.bin");
  const grades = await exported();
  expect(grades).toMatchObject({ totals: { bo: 2, dee: 1 }, named: ["dee"], exitCode: 3 });
  expect(grades.stderr).toMatch(/stale.*hoard\.bin/);
  const file = join(room.home, "all.tgz");
  expect((await room.run(["class", "export", "--format", "workspaces", "--output", file])).stderr).toMatch(
    /dee: .*hoard\.bin/,
  );
  expect((await execa("tar", ["-xzOf", file, "./LEFT OUT.txt"])).stdout).toContain("dee/hoard.bin");
});

test("a learner who is reset while logged in is told why", async () => {
  const session = room.as("eve", "echo in; sleep 100", { flags: ["-tt"], all: true });
  const command = room.run(["exec", "--pod", "eve", "--", "sh", "-c", "echo in; sleep 100"]);
  await Promise.all([once(session.stdout, "data"), once(command.stdout, "data")]);
  await room.ok("class", "reset", "eve", "--yes");
  expect((await session).all).toContain("Your instructor is resetting this pod");
  expect((await command).stderr).toContain("Your instructor is resetting this pod");
});

test("points stay with their step when it is moved", async () => {
  const file = join(exercise, "exercise.yaml");
  const original = readFileSync(file, "utf8");
  const definition = parseYaml(original);
  const steps = definition.steps.map((step, index) => ({ id: index + 1, ...step })).reverse();
  writeFileSync(file, stringify({ ...definition, steps }));
  expect((await room.row("cy")).steps).toMatchObject([
    { id: "2", points: 0 },
    { id: "1", points: 1 },
  ]);
  expect((await room.row("ann")).steps).toMatchObject([{ given: false }, { given: true }]);
  writeFileSync(file, original);
});

test("while a purge is under way, a login brings no pod back", async () => {
  await work("eve", SOLVE_BOTH);
  await work("cy", SOLVE_STEP_TWO);
  // The workspace that is too large holds the purge open.
  const first = await room.run(["class", "down", "--purge", "--no-grade", "--yes"]);
  expect(first).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/cy: .*stale[\s\S]*eve: .*stale[\s\S]*dee: .*too large/),
  });
  expect((await room.as("bo", "true")).stderr).toContain("being ended");
  expect(await room.containers()).toHaveLength(1);

  let purged = false;
  const purging = room.ok("class", "down", "--purge", "--no-grade", "--skip-large", "--yes").finally(() => {
    purged = true;
  });
  while (!purged) await room.as("dee", "true");
  await purging;
  expect(await room.containers()).toEqual([]);
});

test("a purged class is graded from its snapshots", async () => {
  expect((await room.json("grade", "--pod", "eve")).passed).toBe(2);
  expect(await exported("--no-grade")).toMatchObject({ totals: { cy: 1, eve: 2 }, named: ["cy", "dee"] });
  expect(await exported()).toMatchObject({ totals: { ann: 2, bo: 2, cy: 2, dee: 1, eve: 2 }, stderr: "" });
  expect((await exported("--counts", "last")).totals).toEqual({ ann: 0, bo: 2, cy: 1, dee: 1, eve: 2 });
  expect((await room.run(["class", "grade", "bo", "eve"])).exitCode).toBe(0);
  const file = join(room.home, "last.tgz");
  expect((await room.run(["class", "export", "--format", "workspaces", "--output", file])).stderr).toMatch(
    /dee: .*hoard\.bin/,
  );
  expect(await room.containers()).toEqual([]);
});

test("a purge grades what was never checked, and the next class starts from nothing", async () => {
  await room.enrol("id\nbo\n", "--exercise", exercise);
  expect((await room.row("bo")).points).toBe(0);
  await work("bo", SOLVE_STEP_ONE);
  await room.ok("class", "down", "--purge", "--yes");
  expect(await historyOf("bo")).toMatchObject([{ cause: "purge", points: 1 }]);
});
