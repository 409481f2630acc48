import { expect, test } from "vitest";
import { eventually } from "#support/eventually.js";
import { podlessClass } from "#support/podless-class.js";
import { POLICY_VIOLATION, signIn, webClient } from "#support/web.js";

const newRoom = () => podlessClass("id,role\nann,\nbob,\ntam,ta\n");
const tokenOf = (link) => link.trim().split("#")[1];
const statusOf = async (client, role = "instructor") => (await client.ask("GET", `/api/session/${role}`)).status;
const pass = (room, minutes) => room.setClock(new Date(room.clock().getTime() + minutes * 60_000));

test("a sign-in ends another person's in that browser alone, and the same person's goes on", async () => {
  const room = await newRoom();
  const [here, elsewhere] = [await room.learner("ann"), await room.learner("ann")];
  const [socket, far] = [await here.connect("/api/course/live"), await elsewhere.connect("/api/course/live")];
  const logIn = (token) => here.ask("POST", "/api/login", { role: "learner", token });
  expect((await logIn(room.logins.ann.token)).cookie).toBe(here.cookie);
  expect((await logIn("wrong")).status).toBe(401);
  expect(await statusOf(here, "learner")).toBe(200);
  await logIn(room.logins.bob.token);
  await eventually(() => socket.code).toBe(POLICY_VIOLATION);
  expect([await statusOf(here, "learner"), await statusOf(elsewhere, "learner")]).toEqual([401, 200]);
  expect(far.code).toBeUndefined();
});

test("a page that was opened for one person gets nothing by the next one's cookie", async () => {
  const room = await newRoom();
  const { person } = JSON.parse((await (await room.ta("tam")).ask("GET", "/api/session/instructor")).text);
  const [next, headers] = [await room.instructor(), { "lab-person": person }];
  expect((await next.ask("GET", "/api/class/log", {}, { headers })).status).toBe(401);
  expect((await next.ask("POST", "/api/logout", {}, { headers })).status).toBe(401);
  expect(await next.connect(`/api/class/hands?person=${person}`)).toBe(401);
  expect(await statusOf(next)).toBe(200);
});

test("staff lapse after half an hour in which their page only reads, and learners after 30 days", async () => {
  const room = await newRoom();
  const [idle, idleTa, busy] = [await room.instructor(), await room.ta("tam"), await room.instructor()];
  const [ann, socket] = [await room.learner("ann"), await idle.connect("/api/class/live")];
  pass(room, 20);
  expect([await statusOf(idle), await statusOf(idleTa)]).toEqual([200, 200]);
  await busy.ask("POST", "/api/session/use");
  pass(room, 11);
  expect((await idle.ask("POST", "/api/session/use")).status).toBe(401);
  expect([await statusOf(idleTa), await statusOf(busy), await statusOf(ann, "learner")]).toEqual([401, 200, 200]);
  await eventually(() => socket.code).toBe(POLICY_VIOLATION);
  pass(room, 30 * 24 * 60);
  expect(await statusOf(ann, "learner")).toBe(401);
});

test("the instructor has one link at a time, and an open board outlives its link", async () => {
  const room = await newRoom();
  const [first, board] = [room.boardLink, await room.instructor()];
  const statusBy = async (link) => (await signIn(room.url, "instructor", tokenOf(link))).status;
  await room.stop();
  await room.serve();
  expect([await statusBy(first), await statusBy(room.boardLink), await statusOf(board)]).toEqual([401, 200, 200]);
  const third = await room.ok("class", "admit", "--instructor");
  expect([await statusBy(room.boardLink), await statusBy(third)]).toEqual([401, 200]);
  await room.ok("class", "revoke", "--instructor");
  expect([await statusBy(third), await statusOf(board)]).toEqual([401, 401]);
});

test("a launch's link signs in once, for no longer than the LMS vouched", async () => {
  const room = await newRoom();
  const token = room.course.tokens.issue("tam", { lifetimeMs: 40 * 60_000 });
  const tam = await signIn(room.url, "instructor", token);
  const again = (client) => client.ask("POST", "/api/login", { role: "instructor", token });
  expect([(await again(tam)).status, (await again(webClient(room.url))).status]).toEqual([200, 401]);
  pass(room, 25);
  await tam.ask("POST", "/api/session/use");
  pass(room, 16);
  expect([await statusOf(tam), (await again(tam)).status]).toEqual([401, 401]);
});
