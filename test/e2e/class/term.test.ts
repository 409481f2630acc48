// One term, on a clock that the test sets. Berlin's clocks go forward on 28 March 2027.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { newClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, logsExercise, SOLVE_BOTH, SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";
import { rewrite } from "#support/folders.js";

// Each exercise has 2 points, and the total is 100 × (2 × logs + more) / 6.
const GRADEBOOK = [
  ["id", "logs", "more", "total", "overridden", "uncertain"],
  ["ann", "2", "1", "83.33", "", ""], // on time; her last work on `more` broke a step
  ["bob", "1.8", "2", "93.33", "", ""], // never checked step 1; step 2 on the second day late; the outage was forgiven
  ["cy", "2", "1", "83.33", "", ""], // a day late, then extended; `more` was saved before the outage
  ["dee", "1.5", "0", "50", "logs", "more"], // too late, then overridden; the outage was not forgiven
  ["eve", "1", "0", "33.33", "", ""], // the regrade took step 2; never began `more`
];

const gradebookOf = async (room) => parse(await room.ok("class", "export")).map(([id, , ...points]) => [id, ...points]);

test("a term, with late work, an extension, a regrade, an outage at a deadline and a move", async () => {
  const [logs, more] = [logsExercise(), logsExercise({ name: "more" })];
  const late = { percentPerDay: 10, until: "2027-03-30 23:59" };
  const course = courseWith(
    [
      { exercise: logs, opens: "2027-03-01 09:00", due: "2027-03-27 23:59", weight: 2, late },
      { exercise: more, opens: "2027-03-20 09:00", due: "2027-04-10 12:00", counts: "last" },
    ],
    { timezone: "Europe/Berlin", idleMinutes: 1_000_000 },
  );
  const room = await newClass();
  const { setClock, marks, as: ssh } = room;
  async function work(pod, script) {
    const { exitCode, stderr } = await ssh(pod, `cd /root/*/lessons/..; ${script}`);
    expect(exitCode, stderr).toBe(0);
  }
  const check = (pod, script) => work(pod, `${script}; lab grade || test $? = 1`);
  async function passDeadline(at, logged = "is saved") {
    room.output = "";
    setClock(at);
    await eventually(() => room.output).toContain(logged);
  }

  // Before the term there is no pod, and nothing to see.
  setClock("2027-02-20T12:00+01:00");
  const { exitCode, stderr } = await room.enrol("id\nann\nbob\ncy\ndee\neve\n", "--course", course);
  expect(exitCode, stderr).toBe(0);
  await room.serve();
  await room.handOut();
  expect((await ssh("ann", "true")).stderr).toContain("The first opens at 2027-03-01 09:00 (Europe/Berlin)");
  expect(await room.containers()).toEqual([]);

  // An exercise that has not opened is answered for as one that does not exist.
  setClock("2027-03-10T12:00+01:00");
  const [unopened, unknown] = await Promise.all([ssh("ann+more", "true"), ssh("ann+none", "true")]);
  expect(unopened.exitCode).not.toBe(0);
  expect(unopened.stderr.replace("more", "none")).toBe(unknown.stderr);
  const { stdout } = await ssh("ann", "ls; lab course");
  expect(stdout).toMatch(/^logs\n[\s\S]*logs +2027-03-27 23:59 +open +0 of 2/);
  expect(stdout).not.toContain("more");
  expect((await ssh("bob+logs", "true", { token: room.logins.ann.token })).exitCode).toBe(255);
  expect(await room.containers()).toHaveLength(1);

  // At the due time, work that nobody checked is saved and graded.
  setClock("2027-03-27T23:00+01:00");
  await Promise.all([
    check("ann", SOLVE_BOTH),
    work("bob", SOLVE_STEP_ONE),
    check("eve", `${SOLVE_STEP_ONE}; echo 'sort -u "$1"' > causes.sh`),
  ]);
  await passDeadline("2027-03-27T23:59:01+01:00", "grades are in");
  expect(await marks("logs")).toMatchObject({ ann: { points: 2 }, bob: { points: 1 }, eve: { points: 2 } });
  expect(await room.history("bob", "--exercise", "logs")).toMatchObject([
    { cause: "deadline", takenAt: expect.stringMatching(/^2027-03-27T22:0/) },
  ]);
  expect(await room.history("ann", "--exercise", "logs")).toHaveLength(1);

  // Late work loses its percentage for each started day, by the clock on the wall.
  setClock("2027-03-28T10:00+02:00");
  await check("cy+logs", SOLVE_BOTH);
  // Under 24 hours after the due time, since an hour was skipped.
  await passDeadline("2027-03-29T00:30+02:00");
  await check("bob+logs", SOLVE_STEP_TWO);
  await passDeadline("2027-03-31T00:00+02:00");
  await check("dee+logs", SOLVE_BOTH);
  expect(await marks("logs")).toMatchObject({
    bob: { stepPoints: [1, 0.8], latePenalty: 0.2 },
    cy: { points: 1.8 },
    dee: { points: 0 },
  });
  expect((await ssh("dee+logs", "lab grade")).stderr).toContain("earns no points");

  // An extension counts work already done, and an override shows its comment but not its reason.
  const extend = (due) => room.run(["class", "extend", "cy", "--exercise", "logs", "--due", due]);
  expect(await extend("2027-03-20 12:00")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("later") });
  expect((await extend("2027-03-28 12:00")).stdout).toContain("has 2 of 2 points, in place of 1.8");
  const told = ["--exercise=logs", "--reason=a note", "--comment=Welcome back"];
  const override = (points) => room.run(["class", "override", "dee", "--points", points, ...told]);
  expect(await override("3")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("from 0 to 2") });
  expect((await override("1.5")).exitCode).toBe(0);
  const seen = (await ssh("dee+logs", "lab course; lab course --format json")).stdout;
  expect(seen).toMatch(/logs +2027-03-27 23:59 +practice only +1\.5 of 2[\s\S]*Welcome back/);
  expect(seen).not.toContain("a note");

  // After an edit, points stand until the regrade.
  rewrite(join(logs, "exercise.yaml"), (text) => text.replace("- sort -u", "- sed"));
  expect((await marks("logs")).eve.points).toBe(2);
  await room.ok("class", "regrade", "--exercise", "logs", "--yes");
  expect(await marks("logs")).toMatchObject({ bob: { points: 1.8 }, cy: { points: 2 }, eve: { points: 1 } });

  // A server that was down at a deadline counts what was there, and says for whom the time is uncertain.
  setClock("2027-04-10T11:00+02:00");
  await Promise.all([
    check("ann", SOLVE_BOTH).then(() => check("ann", "echo > causes.sh")),
    work("bob", SOLVE_BOTH),
    // Only step 2 is graded, but the snapshot holds step 1.
    work("cy", `${SOLVE_STEP_ONE}; lab grade 2 || true`),
    work("dee", SOLVE_STEP_ONE),
  ]);
  await room.stop("SIGKILL");
  setClock("2027-04-10T15:00+02:00");
  for (const id of ["bob", "dee"]) await room.workUnseen(`${id}+more`, "date > later.txt");
  await room.serve();
  await eventually(() => room.output).toContain("more: the deadline's grades are in");
  expect(room.output.match(/\S+(?=: The time of the work is uncertain)/g)).toEqual(["bob+more", "dee+more"]);
  const missed = { points: 0, uncertain: { deadline: "2027-04-10T10:00:00.000Z" } };
  expect(await marks("more")).toMatchObject({ ann: { points: 1 }, bob: missed, cy: { points: 1 }, dee: missed });
  const [, due] = /lab class extend bob --exercise more --due "(.*?)"/.exec(await room.ok("class", "status"));
  await room.ok("class", "extend", "bob", "--exercise", "more", "--due", due);
  const warnings = (await room.run(["class", "export"])).stderr;
  expect(warnings).toMatch(/dee\+more: .*uncertain/);
  expect(warnings).not.toContain("bob");

  // Practice and a reset after the end change no points.
  await check("cy+more", "rm count.sh");
  await room.ok("class", "reset", "ann", "--exercise", "more", "--yes");
  expect(await gradebookOf(room)).toEqual(GRADEBOOK);

  // Idle pods are stopped, but not one with a connection.
  rewrite(course, (text) => text.replace(/idleMinutes.*\n/, ""));
  await room.enrol("id\nann\n", "--course", course);
  const session = ssh("bob+logs", "echo kept > logs/unchecked; echo in; sleep 1000");
  await once(session.stdout, "data");
  // Time goes on passing, since the server may notice a pod's start late, and takes that for use.
  async function runningAnHourLater() {
    setClock(room.clock().getTime() + 3_600_000);
    return (await room.containers()).filter(({ State }) => State === "running");
  }
  await expect.poll(runningAnHourLater, { timeout: 60_000, interval: 500 }).toHaveLength(1);
  expect(await room.json("status", "--pod", "bob+logs")).toMatchObject({ state: "running" });
  session.kill();

  // A backup carries the term to a place without the author's folders.
  const file = join(room.home, "term.backup");
  await room.ok("class", "backup", file);
  const decisionsIn = async (where) =>
    (await where.log()).filter(({ action }) => ["extend", "override", "regrade"].includes(action));
  const decisions = await decisionsIn(room);
  expect(decisions.map(({ action }) => action)).toEqual(["extend", "override", "regrade", "extend"]);
  for (const folder of [logs, more]) rmSync(folder, { recursive: true });
  const elsewhere = await newClass();
  elsewhere.setClock(room.clock());
  await elsewhere.ok("class", "import", file);
  expect(await gradebookOf(elsewhere)).toEqual(GRADEBOOK);
  expect(await decisionsIn(elsewhere)).toEqual(decisions);
  await elsewhere.serve();
  expect((await elsewhere.as("bob+logs", "cat logs/unchecked", { token: room.logins.bob.token })).stdout).toBe("kept");
  expect(await gradebookOf(elsewhere)).toEqual(GRADEBOOK);
});
