// One browser, and one person after another.
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { newLms } from "#support/lms.js";
import { button, region, textOf, typeInTerminal } from "#support/pages.js";
import { podlessClass } from "#support/podless-class.js";
import { logsAndExam } from "#support/staffed-course.js";

const { open, openInProfile } = await newBrowser();
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const signedInAs = (page, name) => page.getByRole("banner").getByText(name).waitFor();

async function tabBeside(page, link) {
  const tab = await page.context().newPage();
  await tab.goto(link);
  return tab;
}

async function expectSignedOut(page) {
  await heading(page, "You are signed out");
  expect(await page.locator(".masthead, .xterm, .cm-content").count()).toBe(0);
}

test("nobody gets the last person's board, terminal or text, and their unsaved text waits for them", async () => {
  const room = await servedClass("id,name\nann,Ann Lee\nbob,Bob Ito\n");
  await room.work("ann", "echo saved >notes.txt");
  const board = await open(room.boardLink);
  await button(board, "Ann Lee").click();
  await button(board, "Terminal").click();
  await button(board, "Join the terminal").click();
  await textOf(board.locator(".xterm-rows")).toContain("root@");

  // A learner's sign-in ends the instructor's.
  const ann = await tabBeside(board, room.logins.ann.link);
  await expectSignedOut(board);
  await board.reload();
  await board.getByText("This is for the instructor.").waitFor();
  await button(ann, "Go to step 1").click();
  await typeInTerminal(ann, "echo private $((6 * 7))");
  await textOf(ann.locator(".xterm-rows")).toContain("private 42");
  await button(region(ann, "Files"), "notes.txt").click();
  await textOf(ann.locator(".cm-content")).toBe("saved");
  await ann.locator(".cm-content").click();
  await ann.keyboard.type("unsaved");

  // The next learner's ends hers, and her tab does not become his.
  const bob = await tabBeside(board, room.logins.bob.link);
  await signedInAs(bob, "Bob Ito");
  await expectSignedOut(ann);
  await expectAccessible(ann);
  await textOf(bob.locator(".xterm-rows")).toContain("root@");
  expect(await bob.content()).not.toMatch(/private 42|notes\.txt/);

  // He signs out, and going back finds no link.
  await bob.goto(room.logins.bob.link);
  await bob.getByLabel("Language").selectOption("ko");
  await button(bob, "로그아웃").waitFor();
  await bob.getByLabel("언어").selectOption("en");
  await button(bob, "Sign out").click();
  await expectSignedOut(bob);
  await bob.goBack();
  await bob.reload();
  await heading(bob, "This page needs your link");

  // She pastes her link there, and both tabs have her text.
  await bob.getByLabel("Your link or token").fill(room.logins.ann.link);
  await button(bob, "Sign in").click();
  await signedInAs(bob, "Ann Lee");
  await textOf(ann.locator(".cm-content")).toBe("savedunsaved");
  await textOf(ann.locator(".xterm-rows")).toContain("private 42");
});

test("a board lapses unless it is used, and a sign-out holds although the server is away", async () => {
  const room = await podlessClass("id,name\nann,Ann Lee\n");
  const pass = (minutes) => room.setClock(new Date(room.clock().getTime() + minutes * 60_000));
  const [idle, used] = [await open(room.boardLink), await open(room.boardLink)];
  for (const page of [idle, used]) await button(page, "Ann Lee").waitFor();
  pass(20);
  await Promise.all([used.waitForResponse("**/api/session/use"), used.keyboard.press("Tab")]);
  pass(11);
  await expectSignedOut(idle);

  const other = await tabBeside(used, `${room.url}/board`);
  await button(other, "Ann Lee").waitFor();
  await used.context().route("**/api/logout", (route) => route.abort());
  await button(used, "Sign out").click();
  await heading(used, "Signing out…");
  await expectSignedOut(other);
  await used.close();
  await other.context().unroute("**/api/logout");
  await other.reload();
  await heading(other, "This page needs your link");
});

test("the join page's login goes when someone else signs in", async () => {
  const room = await podlessClass("id\nann\n");
  const page = await open(await room.ok("class", "join-link"));
  await page.getByLabel("Your name").fill("Cy Ng");
  await page.getByLabel("Your id or email").fill("cy");
  await page.keyboard.press("Enter");
  await button(page, "Sign out").waitFor();
  await tabBeside(page, room.logins.ann.link);
  await expectSignedOut(page);
  expect(await page.getByLabel("Your personal link").count()).toBe(0);
});

test("a sign-in in an LMS's frame ends one in a tab, and the other way round", async () => {
  // With two exercises a launch opens their list, and makes no pod.
  const room = await podlessClass("id\nbob\n", { course: logsAndExam() });
  const lms = await newLms(room.url);
  lms.people = { 2: { role: "learner", name: "Ann", email: "ann@example.edu" } };
  await room.ok("class", "lti", "add", ...lms.flags, "--context", "42", "--deployment", "deployment-1");
  const board = await openInProfile(room.boardLink);
  await button(board, "Sign out").waitFor();
  const tool = (await tabBeside(board, lms.activity("2", {}))).frameLocator("iframe[title=tool]");
  await signedInAs(tool, "Ann");
  await expectSignedOut(board);
  await board.goto(room.logins.bob.link);
  await signedInAs(board, "bob");
  await expectSignedOut(tool);
});
