import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { SOLVE_STEP_ONE } from "#support/exercises.js";
import { button, link, region, textOf, typeInTerminal } from "#support/pages.js";
import { logsAndExam, staffedRoster } from "#support/staffed-course.js";

const browser = await newBrowser();
const screenOf = (page) => textOf(page.locator(".xterm-rows"));

test("with two tabs open, a program's query gets one answer", async () => {
  const room = await servedClass("id\nann\n");
  const first = await browser.open(room.logins.ann.link);
  await screenOf(first).toContain("root@");
  const second = await first.context().newPage();
  await second.goto(room.url);
  const ask = String.raw`clear; printf '\e[c\e]11;?\e\\\e[6n'; read -rd . got; echo "answers:$(tr -cd $'\e' <<<"$got" | wc -c)"`;
  for (const [asker, other] of [
    [second, first],
    [first, second],
  ]) {
    await typeInTerminal(asker, ask);
    // The other tab has seen the queries by now, and its keys come after its answers.
    await screenOf(other).toMatch(/^\^\[\[\?.*\d+;\d+R\s*$/);
    await typeInTerminal(other, ".");
    // The colour's answer has two escapes.
    await screenOf(asker).toContain("answers:4");
  }
});

test("a TA on a phone helps a learner who has no section, under their own name", async () => {
  const room = await servedClass(staffedRoster({ cy: ",student" }), "--course", logsAndExam());
  await room.as("cy+exam", "true");
  await room.as("cy+logs", `${SOLVE_STEP_ONE}; lab grade 1; lab hand`);
  const learner = await browser.open(room.logins.cy.link.replace("#", "?exercise=exam#"));
  await textOf(learner.getByRole("banner")).toContain("Your hand is up in logs");

  // In the wrong exercise, the board says why the TA cannot type. Leave is within reach.
  const phone = { viewport: { width: 360, height: 640 }, isMobile: true };
  const board = await browser.open(room.logins.tia.link.replace("#", "?exercise=exam&learner=cy#"), phone);
  const visit = region(board, "Learner's terminal");
  async function join() {
    await button(board, "Terminal").click();
    await button(board, "Join the terminal").click();
  }
  await join();
  await textOf(visit.getByRole("status").first()).toContain("the learner's hand is up in logs and not here");
  for (const viewport of [{ width: 640, height: 320 }, phone.viewport]) {
    await board.setViewportSize(viewport);
    const { x, y, width } = await button(visit, "Leave").boundingBox();
    expect(Math.min(x, y, viewport.width - x - width)).toBeGreaterThanOrEqual(0);
  }
  await expectAccessible(board);
  await button(learner, "Ask here instead").click();
  await button(learner.getByRole("dialog"), "Raise hand").click();
  await textOf(visit.getByRole("status").first()).toContain("You can type.");
  await room.as("cy+logs", "lab hand");
  await link(visit, "logs").click();

  // A command is logged for whoever typed it.
  const restorers = async () =>
    (await room.log("cy")).flatMap(({ action, actor }) => (action === "restore" ? actor : []));
  await join();
  await textOf(visit.getByRole("status").first()).toContain("You can type.");
  await typeInTerminal(board, "lab restore 1; echo done$?");
  await screenOf(board).toContain("done0");
  await room.as("cy+logs", "lab restore 1");
  await eventually(restorers).toEqual(["ta (tia)", "learner (cy)"]);
  await button(visit, "Leave").click();

  await learner.goto(`${room.url}/?exercise=logs`);
  await screenOf(learner).toContain("done0");
  await button(region(board, "Learner's details"), "Reset…").click();
  await button(board.getByRole("dialog"), "Reset").click();
  await textOf(learner.locator(".shell-notice")).toContain("A TA is resetting this pod.");
});
