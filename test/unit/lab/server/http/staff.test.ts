import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { podlessClass } from "#support/podless-class.js";
import { logsAndExam, staffedRoster } from "#support/staffed-course.js";
import { POLICY_VIOLATION, signIn } from "#support/web.js";

const newRoom = () => podlessClass(staffedRoster(), { course: logsAndExam() });

test("a TA gets a link to the board, and no pod or grade", async () => {
  const room = await newRoom();
  expect(Object.keys(room.logins)).toEqual(["ann", "bob", "cy", "tia", "tom"]);
  expect(room.logins.tia).toMatchObject({ ssh: "", link: `${room.url}/board#${room.logins.tia.token}` });
  const session = await (await room.ta("tia")).ask("GET", "/api/session/instructor");
  expect(JSON.parse(session.text)).toMatchObject({ role: "ta", section: "A" });
  expect((await room.learner("tia")).status).toBe(401);
  expect(await room.ok("class", "export", "--include-removed")).not.toMatch(/tia|tom|pat/);
  expect((await room.run(["class", "reset", "tia", "--exercise", "logs", "-y"])).stderr).toContain("tia is a TA");
});

test("hands queue across exercises, oldest first, and outlive the server", async () => {
  const room = await newRoom();
  const [ann, bob] = [await room.learner("ann"), await room.learner("bob")];
  expect((await bob.ask("PUT", "/api/pods/bob+exam/hand", { text: "x".repeat(201) })).status).toBe(400);
  await bob.ask("PUT", "/api/pods/bob+exam/hand", { text: "Which\u001b[2J file?" });
  const own = await ann.connect("/api/pods/ann+logs/hand");
  await ann.ask("PUT", "/api/pods/ann+logs/hand", { text: "stuck on two" });
  await eventually(() => own.last?.hand).toEqual({ place: 2, text: "stuck on two" });
  await room.stop();
  await room.serve();
  expect(await room.ok("class", "status")).toMatch(/bob .* exam +Which\\x1b\[2J file\?\n.*ann .* logs +stuck on two/);
  const queues = await Promise.all(["tia", "tom"].map(async (id) => (await room.ta(id)).connect("/api/class/hands")));
  const waiting = () => queues.map(({ last }) => last?.hands.map(({ id }) => id));
  await eventually(waiting).toEqual([["ann"], ["bob", "ann"]]);
  await ann.ask("DELETE", "/api/pods/ann+logs/hand");
  await eventually(waiting).toEqual([[], ["bob"]]);
});

test("a change of section or role, a revocation and a removal reach open sockets", async () => {
  const room = await newRoom();
  const board = await (await room.ta("tia")).connect("/api/class/live");
  const seen = () => board.last?.learners.map(({ id }) => id);
  await eventually(seen).toEqual(["ann"]);
  await room.enrol(staffedRoster({ tia: "B,ta" }));
  await eventually(seen).toEqual(["bob", "cy"]);
  const page = await (await room.learner("cy")).connect("/api/pods/cy+logs/hand");
  expect(await room.enrol(staffedRoster({ tia: '"A, B",ta', cy: "B,ta" }))).toContain("cy becomes a TA");
  await eventually(() => [seen(), page.code]).toEqual([["ann", "bob"], POLICY_VIOLATION]);
  expect((await room.ta("cy")).status).toBe(401);
  const [{ token, link }] = (await room.json("class", "admit", "cy")).logins;
  const cy = await signIn(room.url, "instructor", token);
  expect([link, cy.status]).toEqual([`${room.url}/board#${token}`, 200]);

  const others = [await cy.connect("/api/class/hands"), await (await room.ta("tom")).connect("/api/class/live")];
  await room.enrol(staffedRoster({ tia: "A,student", cy: "B,ta" }));
  await room.ok("class", "revoke", "cy");
  await room.ok("class", "remove", "tom", "-y");
  await eventually(() => [board, ...others].map(({ code }) => code)).toEqual(Array(3).fill(POLICY_VIOLATION));
  expect((await room.learner("tia")).status).toBe(401);
  expect((await room.log()).map(({ action }) => action)).toEqual(
    expect.arrayContaining(["serve", "export", "admit", "revoke", "remove"]),
  );
});
