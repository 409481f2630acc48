import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { newClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { NON_EDITING_TEACHER } from "#support/lms.js";
import { learnersNamed, lmsFor } from "#support/lms-class.js";
import { button, textOf } from "#support/pages.js";

const { open } = await newBrowser();

test("the instructor approves the course, and each teacher gets their own rights and no more", async () => {
  const room = await newClass();
  await room.ok("class", "up", "--course", courseWith([logsExercise()]));
  await room.serve();
  const { lms, register, sync } = await lmsFor(room, {
    ...learnersNamed("ann"),
    teacher: { role: "instructor", name: "Tess", username: "tess", email: "tess@example.edu" },
    stranger: { role: "instructor", name: "<b>Sam</b>", email: "sam@example.edu", unlisted: true },
    helper: { ...NON_EDITING_TEACHER, name: "Hal", username: "hal" },
    manager: { role: "instructor", name: "Max", username: "max", unlisted: true },
  });
  await register();
  const page = await open(lms.activity("stranger", { deepLinking: true, course: "43" }, "tab"));
  const launch = (user) => page.goto(lms.activity(user, {}, "tab"));

  // Whoever comes first gets nothing.
  await page.getByText("The course 43 waits for approval").waitFor();
  await launch("teacher");
  await page.getByText("lab class lti bind client-1 --context 42").waitFor();
  const board = await open(room.boardLink);
  await board.getByText("waits for your approval").getByRole("link", { name: "Decide" }).click();
  await textOf(board.getByRole("row", { name: "Another course" })).toContain("43<b>Sam</b>, sam@example.edu");
  await expectAccessible(board);
  await button(board.getByRole("row", { name: "Tess" }), "Approve…").click();
  await button(board.getByRole("dialog"), "Approve").click();
  await board.getByRole("heading", { name: "Automation <b>101</b>" }).waitFor();

  // A non-editing teacher's first launch opens a TA's board, which stays open when the members are read.
  await launch("helper");
  await page.getByText("Hal, TA").waitFor();
  await sync();
  await page.reload();
  await page.getByText("Hal, TA").waitFor();

  // A teacher of whom the list says nothing is a TA, until the instructor says otherwise.
  await launch("manager");
  await page.getByText("The course's list of members does not have you.").waitFor();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Open the board as a TA" }).click();
  await page.getByText("Max, TA").waitFor();
  await button(board, "Make instructor").waitFor();
  await button(board.getByRole("row", { name: "max" }), "Make instructor").click();
  await button(board, "Make instructor").waitFor({ state: "detached" });
  await launch("manager");
  await page.getByRole("link", { name: "LMS" }).waitFor();

  // "Switch role to Student" gives a pod that works, and no place in the class.
  lms.people.teacher.isSwitched = true;
  await launch("teacher");
  const terminal = page.locator(".xterm-rows");
  await eventually(() => terminal.textContent(), 120_000).toContain("root@");
  await terminal.click({ force: true });
  await page.keyboard.type(`${SOLVE_STEP_ONE}; lab grade 1; echo "ended with $?"\n`);
  await eventually(() => terminal.textContent(), 120_000).toContain("ended with 0");
  await textOf(page.getByRole("banner")).toContain("1 of 2 steps passed");
  expect((await room.json("class", "status", "--exercise", "logs")).learners).toMatchObject([{ id: "ann" }]);
  await room.ok("class", "down", "--purge", "--yes");
  expect(await room.containers()).toEqual([]);
});
