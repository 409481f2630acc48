import { expect, test } from "vitest";
import { hashOf } from "#lab/store/tokens.js";
import { cookieOf } from "#support/launch.js";
import { learnersNamed, lmsFor } from "#support/lms-class.js";
import { podlessClass } from "#support/podless-class.js";

async function registered() {
  const room = await podlessClass("id,role\ns1,\nt1,ta\n");
  const linked = await lmsFor(room, { ...learnersNamed("ann"), stranger: { role: "instructor", name: "Stranger" } });
  await linked.register();
  return linked;
}

test("no launch binds a course: a teacher's asks for approval, which the host gives", async () => {
  const { room, lms, launch, enter, platform } = await registered();
  for (const link of [{ deepLinking: true }, {}])
    expect(await launch("stranger", { ...link, course: "43" })).toMatchObject({
      status: 403,
      fix: expect.stringContaining("lab class lti bind client-1 --context 43"),
    });
  expect((await launch("ann")).message).toContain("No course of the LMS is linked");
  await launch("teacher");
  expect((await platform()).course).toBeUndefined();
  expect([room.course.ids(), lms.calls]).toEqual([["s1"], []]);
  for (const command of [["list"], ["bind", lms.url]])
    expect(await room.ok("class", "lti", ...command)).toMatch(/opened by Stranger\n.*43\n.*\n.*--context 42/);
  expect((await room.ok("class", "log")).match(/waits for approval/g)).toHaveLength(2);

  await room.ok("class", "lti", "bind", lms.clientId, "--context", "42");
  expect(await enter("teacher")).toMatchObject({ page: "/board?exercise=logs", role: "instructor" });
  expect((await launch("stranger", { course: "43" })).message).toContain("linked to another");
  expect(await platform()).toMatchObject({ deployment: "deployment-1", course: { id: "42" }, requests: [] });
});

test("the board approves only a course that waits, and moves no class", async () => {
  const { room, lms, launch, platform } = await registered();
  const board = await room.instructor();
  const approve = async (id) => (await board.ask("POST", "/api/class/lms/approve", { platform: lms.url, id })).status;
  await launch("stranger", { course: "43" });
  expect(await approve("42")).toBe(400);
  await launch("teacher");
  expect([await approve("42"), await approve("42"), await approve("43")]).toEqual([200, 200, 400]);
  expect((await platform()).course.id).toBe("42");
});

test.for(["bind --context 43", "bind", "remove"])(
  "after `lti %s`, nothing works that the last course's teacher had handed out",
  async (words) => {
    const [command, ...flags] = words.split(" ");
    const { room, lms, enter } = await registered();
    await room.ok("class", "lti", "bind", lms.url, "--context", "42");
    const tokensIn = (text) => [...new Set(text.match(/lab[0-9a-f]{32}/g))];
    const { api } = await enter("stranger");
    const taken = async (path, body) => tokensIn(await (await api(`class/${path}`, body)).text());
    const theirs = [...(await taken("export", { format: "logins" })), ...(await taken("admit", { id: "s1" }))];
    const [secret] = await taken("join-link", {});
    const ours = tokensIn(await room.ok("class", "export", "--format", "logins"));
    const post = (path, body) =>
      fetch(`${room.url}/api/${path}`, { method: "POST", headers: { Origin: room.url }, body: JSON.stringify(body) });
    const cookie = cookieOf(await post("login", { role: "learner", token: theirs[0] }));
    const statusOfCookie = async () => (await fetch(`${room.url}/api/course`, { headers: { Cookie: cookie } })).status;
    const valid = (tokens) => tokens.filter((token) => room.course.tokens.holderOf(hashOf(token)));
    expect([valid(theirs).length >= 3, await statusOfCookie()]).toEqual([true, 200]);

    expect(await room.ok("class", "lti", command, lms.url, ...flags)).toContain("Logins that they exported");
    expect([valid(theirs), await statusOfCookie(), (await api("class")).status]).toEqual([[], 401, 401]);
    expect(await (await post("join/look", { secret })).text()).toContain("This join link is closed");
    expect(valid(ours)).toEqual(ours);
  },
);
