import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownAttempt } from "#lab/model/open-attempt.js";
import { eventually } from "#support/eventually.js";
import { logsExercise } from "#support/exercises.js";
import { podlessClass } from "#support/podless-class.js";
import { POLICY_VIOLATION, signIn, webClient } from "#support/web.js";

const newAttempt = () => randomBytes(16).toString("hex");
const secretOf = (link) => new URL(link).hash.slice(1);

async function openClass(syllabus) {
  const room = await podlessClass(undefined, syllabus);
  const open = async (...flags) => secretOf(await room.ok("class", "join-link", ...flags));
  const secret = await open("--section", "Monday");
  async function joinAs(id, more = {}, headers = {}) {
    const body = { secret, attempt: newAttempt(), id, name: "A Learner", ...more };
    const { status, text } = await room.stranger.ask("POST", "/api/join", body, { headers });
    return { status, ...JSON.parse(text) };
  }
  const ids = async () => (await room.json("class", "status")).learners.map(({ id }) => id);
  return { room, open, secret, joinAs, ids };
}

test("one attempt enrols once, and two people who ask for one id get it once", async () => {
  const { joinAs } = await openClass({ exercise: logsExercise() });
  const attempt = newAttempt();
  const [first, second] = await Promise.all([joinAs("bob", { attempt }), joinAs("bob", { attempt })]);
  expect(first).toMatchObject({ status: 200, id: "bob" });
  expect(second).toEqual(first);
  const rivals = await Promise.all([joinAs("Élan"), joinAs("élan")]);
  expect(rivals.map(({ status }) => status).sort()).toEqual([200, 400]);
});

test("nobody else's id, alias or pod can be taken, and the refusals do not differ", async () => {
  const { room, joinAs, ids } = await openClass();
  for (const id of ["ann@example.edu", "bob"]) await joinAs(id);
  const roster = `id,username,email,role
s1,,ann@example.edu,
cy,c.user,cy@example.edu,
dee,,,
eve,,,
fay+logs,,,
tom,,,ta
`;
  await room.enrol(roster);
  await room.ok("class", "remove", "dee", "--yes");
  await room.ok("class", "revoke", "eve");
  const mine = { name: "mine", exercise: "ansplug", engine: { name: "docker" } };
  ownAttempt(room.course.app, "mine").updatePod({}, mine);

  const before = await ids();
  for (const id of ["BOB", "ｂｏｂ", "s1", "C.User", "CY@example.edu", "dee", "eve", "fay", "tom", "Mine"])
    expect(await joinAs(id), id).toMatchObject({
      status: 400,
      message: expect.stringMatching(/^The id \S+ is taken\.$/),
    });
  for (const id of ["bob+logs", "cy@example.edu+logs", "new+later", "default", ":instructor", "a=b", "../x", ""])
    expect((await joinAs(id)).message, id).toContain("cannot be an id");
  expect(await ids()).toEqual(before);
});

test("a learner and a TA cannot open a link or take a backup, and another site cannot join", async () => {
  const { room, joinAs } = await openClass();
  await room.enrol("id,role\ncy,\ntom,ta\n");
  const [{ token }] = (await room.json("class", "admit", "tom")).logins;
  const sessions = [
    await signIn(room.url, "instructor", token),
    await signIn(room.url, "learner", (await joinAs("gil+lab@example.edu")).token),
  ];
  for (const { cookie } of sessions)
    for (const path of ["join-link", "join-link/close", "backup"])
      expect((await webClient(room.url, cookie).ask("POST", `/api/class/${path}`)).status).toBe(403);
  expect((await joinAs("hal", {}, { origin: "http://elsewhere.invalid" })).status).toBe(403);
});

test("wrong links are limited, while a room behind the same address joins up to the link's limit", async () => {
  const { open, joinAs } = await openClass();
  const secret = await open("--limit", "60");
  expect((await joinAs("late")).message).toBe("This join link is closed.");
  const guesses = await Promise.all(Array.from({ length: 61 }, () => joinAs("hal", { secret: "wrong" })));
  expect(new Set(guesses.map(({ status }) => status))).toEqual(new Set([400, 429]));
  const seats = await Promise.all(Array.from({ length: 62 }, (_, index) => joinAs(`seat${index}`, { secret })));
  expect(seats.filter(({ status }) => status !== 200).map(({ message }) => message)).toEqual(
    Array(2).fill("This join link has no places left."),
  );
});

test("the log has each opening and closing, and no secret is stored", async () => {
  const { room, open, joinAs } = await openClass();
  const secret = await open("--limit", "60");
  await joinAs("hal", { secret });
  expect(await room.ok("class", "join-link", "--close")).toContain("1 learner joined");
  const log = JSON.stringify(await room.log());
  for (const detail of ["for the section Monday", "for up to 60 learners", "closed, after 1"])
    expect(log).toContain(detail);
  for (const file of ["class.db", "class.db-wal"])
    expect(readFileSync(join(room.home, file)).includes(secret)).toBe(false);
});

test("the first roster that lists an id or address ends the login of whoever joined under it", async () => {
  const { room, joinAs } = await openClass();
  await room.enrol("id\ns3\n");
  const tokens = [];
  for (const id of ["ann@example.edu", "S2", "cy@example.edu", "dee"]) tokens.push((await joinAs(id)).token);
  const statuses = () => Promise.all(tokens.map(async (token) => (await signIn(room.url, "learner", token)).status));
  const socket = await (await signIn(room.url, "learner", tokens[0])).connect("/api/course/live");
  const roster = "id,email\ns1,Ann@example.edu\ns2,\ns3,cy@example.edu\n";
  expect(await room.enrol(roster)).toContain("their logins end");
  expect(await statuses()).toEqual([401, 401, 401, 200]);
  await eventually(() => socket.code).toBe(POLICY_VIOLATION);
  await room.handOut();
  expect(await room.enrol(roster)).not.toContain("their logins end");
  expect((await room.learner("ann@example.edu")).status).toBe(200);
});
