import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { claim } from "#support/lms.js";
import { syncedLmsFor } from "#support/lms-class.js";
import { podlessClass } from "#support/podless-class.js";
import { signIn } from "#support/web.js";

const ROSTER = `id,name,email,role
s1,Ann of the roster,Ann@Example.edu,
s2,Bob,,
s3,Not in the LMS,,
t1,Tutor,tutor@example.edu,ta
`;

async function synced() {
  const room = await podlessClass(ROSTER);
  const linked = await syncedLmsFor(room, {
    ann: { role: "learner", name: "Ann", email: "ann@example.edu" },
    bob: { role: "learner", name: "Bob", sisId: "S2" },
    tutor: { role: "learner", launchesAs: "instructor", name: "Tutor", email: "tutor@example.edu" },
    tam: { role: "ta", name: "Tam", username: "tam" },
    parent: { role: "observer", name: "A parent" },
    anonymous: { role: "learner" },
    late: { role: "learner", name: "Late", email: "late@example.edu", unlisted: true },
  });
  const learners = async () => (await room.json("class", "status", "--exercise", "logs")).learners;
  return { ...linked, learners, ids: async () => (await learners()).map(({ id }) => id).sort() };
}

test("every page of the members is read, and those of the roster are found, not doubled", async () => {
  const { enter, platform, ids } = await synced();
  expect(await ids()).toEqual([expect.stringMatching(/^lms-\w{10}$/), "s1", "s2", "s3"]);
  expect(await enter("ann")).toMatchObject({ id: "s1", name: "Ann of the roster", pod: "s1+logs" });
  expect(await enter("bob")).toMatchObject({ id: "s2" });
  expect((await platform()).unmatched).toEqual(["s3"]);
});

test("a launch enrols someone who is not listed yet, once, and a later list keeps them", async () => {
  const { enter, sync, ids } = await synced();
  const sessions = await Promise.all([enter("late"), enter("late")]);
  expect(sessions.map(({ id }) => id)).toEqual(["late@example.edu", "late@example.edu"]);
  await sync();
  expect((await ids()).filter((id) => id.startsWith("late"))).toHaveLength(1);
});

test("a TA gets the board and changes no points, also one whom only the roster calls a TA", async () => {
  const { enter } = await synced();
  for (const user of ["tam", "tutor"]) {
    const { role, api } = await enter(user);
    expect(role).toBe("ta");
    expect((await api("class/override", { id: "s1", points: 2, reason: "why not" })).status).toBe(403);
  }
});

test("a match that was missed can be made, and whoever joined under a user's address loses that login", async () => {
  const { room, lms, enter, platform } = await synced();
  const secret = new URL(await room.ok("class", "join-link")).hash.slice(1);
  const body = JSON.stringify({ secret, attempt: "0".repeat(32), id: "eve@example.edu", name: "Not Eve" });
  const joined = await fetch(`${room.url}/api/join`, {
    method: "POST",
    headers: { Origin: room.url },
    body,
  });
  const client = await signIn(room.url, "learner", (await joined.json()).token);
  const statusOfJoined = async () => (await client.ask("GET", "/api/course")).status;
  expect(await statusOfJoined()).toBe(200);
  lms.people.eve = { role: "learner", email: "eve@example.edu" };
  expect([(await enter("eve")).id, await statusOfJoined()]).toEqual(["eve@example.edu", 401]);
  await room.ok("class", "lti", "match", "eve@example.edu", "s3");
  expect((await enter("eve")).id).toBe("s3");
  expect((await platform()).unmatched).toEqual(["eve@example.edu"]);
});

test("another user with the same details gets no one else's pod", async () => {
  const { lms, enter } = await synced();
  lms.people.double = {
    role: "learner",
    name: "Double",
    email: "ann@example.edu",
    sisId: "s2",
    username: "t1",
    unlisted: true,
  };
  expect(await enter("double")).toMatchObject({ role: "learner", id: expect.stringMatching(/^lms-/) });
});

test("a change of name or role in the LMS follows, and a TA who is one no more loses the board", async () => {
  const { lms, enter, sync, learners } = await synced();
  const before = await enter("tam");
  Object.assign(lms.people.tam, { role: "learner", name: "Tam Renamed" });
  await sync();
  expect((await before.api("class")).status).toBe(401);
  expect(await learners()).toContainEqual(expect.objectContaining({ id: "tam", name: "Tam Renamed" }));
});

test("whoever leaves the course is removed, and comes back with it", async () => {
  const { lms, enter, sync, ids } = await synced();
  const before = await enter("bob");
  lms.people.bob.status = "Inactive";
  await sync();
  expect(await ids()).not.toContain("s2");
  expect((await before.api("course")).status).toBe(401);
  lms.people.bob.status = "Active";
  expect(await enter("bob")).toMatchObject({ id: "s2" });
});

test.for([
  ["whose second page fails", ({ req, text }) => (req.query("from") ? text("Sorry", 500) : undefined), "answered 500"],
  ["that is empty", ({ json }) => json({ context: { id: "42" }, members: [] }), "so nobody was removed"],
  ["of another course", ({ json }) => json({ context: { id: "43" }, members: [] }), "another course"],
  ["that redirects", ({ redirect }, url) => redirect(`${url}/course/elsewhere`), "answered 302"],
  [
    "that goes on at another site",
    ({ json }, url) =>
      json({}, 200, { Link: `<${url.replace("localhost", "127.0.0.1")}/course/elsewhere>; rel="next"` }),
    "not one of its registered sites",
  ],
])("a list %s removes nobody, and says why", async ([, answer, cause]) => {
  const { lms, platform, sync, ids } = await synced();
  const before = await ids();
  lms.intercept = (context) => (context.req.path === "/course/members" ? answer(context, lms.url) : undefined);
  await sync();
  lms.intercept = undefined;
  expect((await platform()).roster.problem).toContain(cause);
  expect(await ids()).toEqual(before);
  expect(lms.calls.map(({ path }) => path)).not.toContain("/course/elsewhere");
});

test("neither a launch nor the list undoes the instructor's revoke or remove", async () => {
  const { room, launch, enter, sync } = await synced();
  await enter("late");
  await room.ok("class", "revoke", "late@example.edu");
  await room.ok("class", "remove", "tam", "--yes");
  await sync();
  for (const user of ["late", "tam"])
    expect((await launch(user)).message).toContain("Your access to this class has ended");
  const { api } = await enter("teacher");
  await room.ok("class", "revoke", "--instructor");
  expect((await api("class")).status).toBe(401);
});

test("removing the LMS ends its launches and sessions, and registering it again finds everyone", async () => {
  const { room, lms, begin, finish, launch, enter, platform, register, ids } = await synced();
  const [{ api }, begun, before] = [await enter("anonymous"), await begin("ann"), await ids()];
  await room.ok("class", "lti", "remove", lms.clientId);
  expect((await api("course")).status).toBe(401);
  expect((await finish(begun)).message).toContain("no longer registered");
  expect((await room.stranger.ask("GET", "/")).headers["content-security-policy"]).toContain("frame-ancestors 'none'");
  await register("--context", "42", "--deployment", "deployment-1");
  expect((await launch("teacher", {}, { [claim("context")]: { id: "43" } })).status).toBe(403);
  await enter("anonymous");
  await eventually(async () => (await platform()).roster?.readAt).toBeDefined();
  expect(await ids()).toEqual(before);
});

test("another course is bound on the instructor's word, and brings its own deployment", async () => {
  const { room, lms, launch, enter, platform, register } = await synced();
  await room.ok("class", "lti", "remove", lms.clientId);
  await register("--context", "42");
  await launch("teacher");
  await room.ok("class", "lti", "bind", lms.url, "--context", "43");
  expect((await launch("ann")).message).toContain("the course 42");
  lms.overrides = { [claim("context")]: { id: "43" }, [claim("deployment_id")]: "deployment-2" };
  expect(await enter("ann")).toMatchObject({ id: "s1" });
  expect(await platform()).toMatchObject({ deployment: "deployment-2", unmatched: expect.arrayContaining(["s2"]) });
});
