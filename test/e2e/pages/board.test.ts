import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { enrolledClass, servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, logsExercise, SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";
import { button, link, reachByKeyboard, region, textOf } from "#support/pages.js";

const JOSE = "José Ødegård-Wolfeschlegelsteinhausenbergerdorff de la Cruz";
const TIME_BETWEEN_LOOKS_MS = 20_000;
const browser = await newBrowser();

async function openBoard(exercise = logsExercise({ runs: true }), flag = "--exercise") {
  const roster = `id,name,email\nann,Ann Strauß,\njc,${JOSE},\ncy,Cy Ng,s1234@example.edu\n`;
  const room = await enrolledClass(roster, flag, exercise);
  room.setClock(Date.now());
  await room.serve();
  await room.handOut();
  const board = await browser.open(room.boardLink);
  return {
    room,
    board,
    inPod: room.work,
    row: (id) => board.getByRole("row").filter({ has: board.getByLabel(`Select ${id}`, { exact: true }) }),
    details: () => region(board, "Learner's details"),
    dialog: () => board.getByRole("dialog"),
  };
}

test("search goes by any word of a name or an address, without its accents, and a long name is shown whole", async () => {
  const { board, row } = await openBoard();
  for (const [typed, id] of [
    ["jose", "jc"],
    ["ODEGARD Jose", "jc"],
    ["strauss", "ann"],
    ["Ng, Cy", "cy"],
    ["ann", "ann"],
    ["S1234@example.edu", "cy"],
  ]) {
    await board.getByRole("searchbox").fill(typed);
    await eventually(() => board.locator("tbody tr").count()).toBe(1);
    await row(id).waitFor();
  }
  await board.getByRole("searchbox").fill("");
  expect(await button(row("jc"), JOSE).evaluate((name) => name.scrollWidth <= name.clientWidth)).toBe(true);
});

test("the board follows each learner's failures and saves, and restores what it has shown", async () => {
  const { room, board, row, details, dialog, inPod } = await openBoard();
  // A failure card says only what its learners share, by name, and opens each one's own report.
  await inPod("ann", "echo 'exit 3' >count.sh");
  await inPod("jc", "echo 'exit 4' >count.sh");
  await inPod("cy", "echo 'echo 7' >count.sh");
  await room.run(["class", "grade"]);
  const card = region(board, "Commonest failures").locator(".card").first();
  await textOf(card).toMatch(/2 learnersThe command exits with …, and should exit with 0/);
  await button(card, JOSE).click();
  await textOf(details()).toContain("The command exits with 4");

  // The Files tab follows the learner's saves, and the board says that the work has changed since its grade.
  await textOf(details()).toContain("Graded ");
  await button(details(), "Files").click();
  await button(details(), "count.sh").click();
  await textOf(details().locator("pre")).toContain("exit 4");
  await inPod("jc", SOLVE_STEP_ONE);
  await textOf(details().locator("pre")).toContain("grep -c");
  await textOf(row("jc")).toContain("changed since its grade");
  await button(details(), "Report").click();
  await textOf(details()).toContain("The work has changed since its last grade");
  await room.run(["grade", "--pod", "jc"]);
  await textOf(row("jc")).not.toContain("changed");
  await button(details(), "Close").click();
  // Also for someone whom nobody is looking at.
  await room.as("cy", "echo 'echo 8' >logs/count.sh");
  room.setClock(Date.now() + TIME_BETWEEN_LOOKS_MS);
  await eventually(() => row("cy").textContent()).toContain("changed since its grade");

  // Restore names each one's snapshot and its points, brings back just that, and does not call it graded.
  await room.ok("class", "reset", "jc", "cy", "--yes");
  await textOf(row("cy")).not.toContain("changed");
  for (const id of ["jc", "cy"]) await board.getByLabel(`Select ${id}`).check();
  await button(region(board, "Learners"), "Restore…").click();
  await textOf(dialog().getByRole("list")).toMatch(
    /\(jc\): snapshot 2. Before a reset .* 1 point.*\(cy\): snapshot 2. Before a reset .* not graded$/,
  );
  await expectAccessible(board);
  await inPod("cy", "echo later >count.sh");
  await room.ok("class", "reset", "cy", "--yes");
  await button(dialog(), "Restore").click();
  await textOf(board.getByRole("status")).toContain("done for 2 of 2");
  expect(await inPod("cy", "cat count.sh")).toBe("echo 8");
  await textOf(row("cy")).toContain("changed since its grade");
  expect(await row("jc").textContent()).not.toContain("changed");
  await button(row("cy"), "Cy Ng").click();
  await textOf(details()).toContain("This work has not been graded.");

  // A refusal points to the dialog's own checkbox, and not to a command.
  await inPod("cy", "truncate -s 55M hoard.bin");
  await button(details(), "Reset…").click();
  await button(dialog(), "Reset").click();
  await textOf(board.locator(".jobs")).toContain("Try again with “Go on if a workspace is too large”");
  expect(await board.locator(".jobs").textContent()).not.toMatch(/--|`lab/);
});

test("the pages do not pass off what is unknown of a learner's points as known", async () => {
  const { room, board, row, details, dialog, inPod } = await openBoard(logsExercise());
  // A snapshot that passes two steps, of which one was checked.
  await inPod("ann", `${SOLVE_STEP_ONE}; ${SOLVE_STEP_TWO}`);
  await room.ok("grade", "1", "--pod", "ann");
  const partly = "at least 1 point (1 step not graded)";
  const page = await browser.open(room.logins.ann.link);
  await button(page, "Snapshots…").click();
  await textOf(page.getByRole("dialog").getByRole("option")).toContain(partly);
  await button(row("ann"), "Ann Strauß").click();
  await button(details(), "Snapshots").click();
  await textOf(details().locator(".card")).toContain(partly);

  // After a reset, and after a restore of unchecked work, no step has a verdict. She has begun all the same.
  async function expectBegun() {
    await eventually(() => row("ann").getByRole("img", { name: "to do" }).count()).toBe(2);
    await board.getByLabel("Show", { exact: true }).selectOption("Not begun");
    await eventually(() => board.getByRole("rowheader").allTextContents()).toEqual([`${JOSE} jc`, "Cy Ng cy"]);
    await board.getByLabel("Show", { exact: true }).selectOption("Everyone");
  }
  await room.ok("class", "reset", "ann", "--yes");
  await expectBegun();
  await button(details(), "Restore…").click();
  await textOf(dialog().getByRole("list")).toContain(partly);
  await button(dialog(), "Cancel").click();
  await inPod("ann", `${SOLVE_STEP_ONE}; touch unchecked`);
  await room.ok("class", "reset", "ann", "--yes");
  await room.ok("class", "restore", "ann", "--yes");
  await textOf(row("ann")).toContain("changed since its grade");
  await expectBegun();
  await button(details(), "Report").click();
  await textOf(details().locator("details").first()).toContain("Not checked yet.");

  // An override and given steps have their signs, and the history tells of the catch-up.
  await room.ok("grade", "1", "--pod", "ann");
  await room.ok("class", "override", "ann", "--points", "0", "--reason", "Copied");
  await textOf(row("ann")).toContain("✓·0O");
  await room.ok("class", "reset", "cy", "--to", "2", "--yes");
  await textOf(row("cy")).toContain("»·0G");
  await textOf(board.locator(".legend")).toContain("O overriddenG given steps earn no points");
  await button(row("cy"), "Cy Ng").click();
  await button(details(), "History").click();
  await textOf(details()).toMatch(/given the steps? 1, by instructor/);
  await expectAccessible(board);
});

test("steps that pass too late to earn anything say so", async () => {
  const exercise = { exercise: logsExercise(), due: "2020-01-02 09:00" };
  const { room, board, row, inPod } = await openBoard(courseWith([exercise]), "--course");
  await room.as("ann", "true");
  await inPod("ann+logs", `${SOLVE_STEP_ONE}; ${SOLVE_STEP_TWO}`);
  await room.ok("grade", "--pod", "ann+logs");
  await textOf(row("ann")).toContain("✓L✓L0L");
  expect(await row("ann").getByTitle("lost points by being late").count()).toBe(3);
  await textOf(board.locator(".legend")).toContain("L lost points by being late");
  await room.ok("class", "reset", "cy", "--exercise", "logs", "--to", "2", "--yes");
  await link(board, "Gradebook").click();
  await textOf(board.getByRole("row", { name: "Cy Ng" })).toBe("Cy Ng cy0G0");
});

test("“Regrade…” shows an edit and publishes it, also before anyone has submitted", async () => {
  const exercise = logsExercise();
  const { room, board, dialog } = await openBoard(exercise);
  appendFileSync(join(exercise, "lessons/en/0.md"), "\nA new sentence.\n");
  const notice = board.getByText("`lab class publish` publishes them, and so does “Regrade…”.");
  await eventually(async () => {
    await board.reload();
    await board.getByLabel("Select ann").waitFor();
    return notice.count();
  }).toBe(1);
  await button(board, "Regrade…").click();
  const changes = region(board, "Changes to the exercise");
  await textOf(changes).toBe("Applying also publishes these changes:Lessons, hints or messages have changed.");
  await expectAccessible(board);
  await button(dialog(), "Apply").click();
  await textOf(changes).toContain("These changes are now published:");
  await textOf(board.locator(":focus")).toBe("Close");
  await notice.waitFor({ state: "detached" });
  const page = await browser.open(room.logins.ann.link);
  await textOf(page.getByRole("article")).toContain("A new sentence.");
});

test("a learner is revoked and marked, and a new link lets them in again", async () => {
  const { room, board, row, details, dialog } = await openBoard();
  await button(row("cy"), "Cy Ng").click();
  const page = await browser.open(room.logins.cy.link);
  await button(page, "Go to step 1").waitFor();
  await button(details(), "Revoke…").click();
  await textOf(dialog().locator(".whom")).toBe("Cy Ng (cy)");
  await button(dialog(), "Revoke").click();
  await textOf(row("cy")).toContain("revoked");
  expect(await row("jc").textContent()).not.toContain("revoked");
  await page.getByRole("heading", { name: "You are signed out" }).waitFor();

  await button(board, "Export…").click();
  await button(dialog(), "Logins").click();
  await textOf(dialog().getByRole("alert")).toBe(
    "cy: Revoked, so no login was issued. “New link…” lets them in again.",
  );
  await board.keyboard.press("Escape");
  await button(details(), "New link…").click();
  await button(dialog(), "Issue the link").click();
  const again = await browser.open(await board.getByLabel("Personal link").inputValue());
  await expectAccessible(board);
  await button(again, "Go to step 1").waitFor();
  await button(dialog(), "Close").click();
  await textOf(row("cy")).not.toContain("revoked");
  expect((await room.as("cy", "true")).exitCode).not.toBe(0);
});

test("the board works by keyboard alone at 200% zoom", async () => {
  const room = await servedClass("id\njc\n");
  const small = await browser.open(room.boardLink, { viewport: { width: 640, height: 360 } });
  await small.getByLabel("Select jc").waitFor();
  await reachByKeyboard(small.getByLabel("Select jc"), "Space");
  await reachByKeyboard(button(small, "Grade…"));
  await reachByKeyboard(button(small.getByRole("dialog"), "Grade"));
  await textOf(small.locator(".jobs")).toContain("Grade: done for 1 of 1");
  expect(await small.evaluate("document.documentElement.scrollWidth")).toBe(640);
  await expectAccessible(small);
});
