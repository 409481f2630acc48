import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { NON_EDITING_TEACHER } from "#support/lms.js";
import { learnersNamed, lmsFor } from "#support/lms-class.js";
import { podlessClass } from "#support/podless-class.js";

const membersDown = ({ req, text }) => (req.path === "/course/members" ? text("Sorry", 500) : undefined);

/** Bound, and nobody has launched yet. */
async function bound(settings = {}, roster = undefined) {
  const room = await podlessClass(roster);
  const linked = await lmsFor(room, {
    ...learnersNamed("ann"),
    teacher: { role: "instructor", username: "teacher", email: "teacher@example.edu" },
    helper: { ...NON_EDITING_TEACHER, username: "helper" },
  });
  Object.assign(linked.lms, settings);
  await linked.register("--context", "42");
  return { ...linked, learners: () => room.course.ids().sort() };
}

test("a non-editing teacher is a TA from the first launch, which outlasts the reading of the members", async () => {
  const { lms, enter, sync, learners } = await bound();
  const { role, api } = await enter("helper");
  await sync();
  expect([role, (await api("class")).status, (await api("class/log")).status]).toEqual(["ta", 200, 403]);
  expect(learners()).toEqual(["ann"]);

  delete lms.people.helper.launchesAs;
  expect(await enter("helper")).toMatchObject({ role: "learner", id: "helper" });
  expect((await api("class")).status).toBe(401);
});

test("a promotion or demotion in the LMS counts at the next launch, and the list ends a lost right", async () => {
  const { lms, enter, sync, learners } = await bound();
  await enter("helper");
  await sync();
  lms.people.helper.role = "instructor";
  const promoted = await enter("helper");
  await sync();
  expect([promoted.role, (await promoted.api("class/log")).status]).toEqual(["instructor", 200]);

  lms.people.helper.role = "learner";
  const demoted = await enter("helper");
  await sync();
  expect([(await promoted.api("class")).status, demoted.role]).toEqual([401, "ta"]);
  expect([(await demoted.api("class")).status, learners()]).toEqual([200, ["ann"]]);

  lms.people.other = { role: "instructor" };
  const other = await enter("other");
  lms.people.other.unlisted = true;
  await sync();
  expect((await other.api("class")).status).toBe(401);
});

test.for([
  ["is not offered", { sharesMembers: false }, "offers no list of members"],
  ["cannot be read", { intercept: membersDown }, "answered 500"],
])("while the list %s, teachers are TAs until the instructor decides", async ([, settings, cause]) => {
  const { room, launch, enter, platform } = await bound(settings);
  expect(await launch("helper")).toMatchObject({ kind: "unknown-teacher", doubt: expect.stringContaining(cause) });
  for (const user of ["helper", "teacher"]) expect((await enter(user)).role).toBe("ta");
  expect(await room.ok("class", "lti", "list")).toContain("lab class lti role teacher instructor");

  await room.ok("class", "lti", "role", "teacher", "instructor");
  await room.ok("class", "lti", "role", "helper", "ta");
  const instructor = await enter("teacher");
  expect([instructor.role, (await enter("helper")).role]).toEqual(["instructor", "ta"]);
  expect([(await launch("helper")).status, (await platform()).unknownTeachers]).toEqual([303, []]);

  await room.ok("class", "lti", "role", "teacher", "ta");
  expect([(await instructor.api("class")).status, (await enter("teacher")).role]).toEqual([401, "ta"]);
  expect((await room.run(["class", "lti", "role", "teacher", "boss"])).stderr).toContain("Give instructor or ta.");
});

test("the list settles who was unknown, and what it has said holds through an outage", async () => {
  const { room, lms, launch, enter, platform } = await bound({ intercept: membersDown });
  for (const user of ["helper", "teacher"]) await enter(user);
  lms.intercept = undefined;
  await launch("helper");
  await eventually(async () => (await platform()).unknownTeachers).toEqual([]);
  expect(room.course.people().map(({ id, role }) => `${id} ${role}`)).toEqual(["helper ta", "ann learner"]);
  lms.intercept = membersDown;
  expect([(await enter("teacher")).role, (await enter("helper")).role]).toEqual(["instructor", "ta"]);
  expect((await launch("helper")).status).toBe(303);
});

test("a list from before an instructor was added does not sign them out", async () => {
  const { lms, launch, enter, sync } = await bound();
  let release: (() => void) | undefined;
  lms.intercept = async ({ req, json }) => {
    if (req.path !== "/course/members" || req.query("role") || release) return undefined;
    await new Promise((resolve) => {
      release = resolve;
    });
    return json({ context: { id: 42 }, members: [{ user_id: "teacher", roles: ["Instructor"] }] });
  };
  await launch("teacher");
  await eventually(() => release).toBeDefined();
  lms.people.added = { role: "instructor" };
  const { api } = await enter("added");
  release();
  await sync();
  expect((await api("class/log")).status).toBe(200);
});

test("Select content, a site administrator and Canvas need no list", async () => {
  const { lms, launch, enter } = await bound({ sharesMembers: false });
  expect((await launch("helper", { deepLinking: true })).message).toContain("Only an instructor");
  expect((await launch("teacher", { deepLinking: true })).kind).toBe("offer");
  expect((await enter("teacher")).role).toBe("instructor");

  Object.assign(lms.people, { admin: { role: "administrator" }, second: { role: "instructor" } });
  expect((await enter("admin")).role).toBe("instructor");
  lms.product = "canvas";
  expect((await enter("second")).role).toBe("instructor");
});

test("an instructor who switches to Student gets the learner's page and no place in the class", async () => {
  const { room, lms, enter, sync, learners, platform } = await bound();
  lms.people.teacher.isSwitched = true;
  const preview = await enter("teacher");
  expect(preview).toMatchObject({ role: "learner", pod: "teacher+logs" });
  room.recordGrade("teacher", [1], "logs");
  const raised = await fetch(`${room.url}/api/pods/teacher+logs/hand`, {
    method: "PUT",
    headers: { Origin: room.url, Cookie: preview.cookie },
    body: JSON.stringify({ text: "" }),
  });
  expect(await raised.text()).toContain("nobody would see your hand");
  lms.people.teacher.isSwitched = false;
  await sync();
  expect([(await enter("teacher")).role, (await preview.api("course")).status]).toEqual(["instructor", 200]);
  expect(learners()).toEqual(["ann", "helper"]);
  expect(await platform()).toMatchObject({ sent: 0, unsent: [], unmatched: [] });
  for (const format of ["csv", "logins"])
    expect(await room.ok("class", "export", "--format", format, "--no-grade")).not.toContain("teacher");
});

test("an instructor who was enrolled as a learner leaves the gradebook with the next list", async () => {
  const { lms, enter, sync, learners } = await bound();
  await sync();
  lms.people.newcomer = { role: "instructor", username: "newcomer", isSwitched: true };
  await enter("newcomer");
  expect(learners()).toContain("newcomer");
  await sync();
  expect(learners()).not.toContain("newcomer");

  Object.assign(lms.people.newcomer, { role: "learner", isSwitched: false });
  await sync();
  expect(learners()).toContain("newcomer");
});

test("switching roles does not free a roster's TA from being one", async () => {
  const { lms, enter, sync } = await bound({}, "id,email,role\nt1,teacher@example.edu,ta\n");
  await sync();
  for (const isSwitched of [true, false]) {
    lms.people.teacher.isSwitched = isSwitched;
    expect(await enter("teacher")).toMatchObject({ role: "ta", id: "t1" });
  }
});

test("Canvas's Student View gets the learner's page and no place in the class", async () => {
  const { lms, enter, sync, learners } = await bound({ product: "canvas" });
  lms.people.test = { role: "testStudent", name: "Test Student" };
  const { role, api } = await enter("test");
  await sync();
  expect([role, (await api("course")).status, learners()]).toEqual(["learner", 200, ["ann", "helper"]]);
});
