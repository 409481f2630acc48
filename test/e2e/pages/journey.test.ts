import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { COUNT, logsExercise } from "#support/exercises.js";
import { button, region, textOf, typeInTerminal } from "#support/pages.js";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a learner's way in the browser, with the instructor at the board", async () => {
  const room = await servedClass(`id,name\nann,${MARKUP}\nbo,\n`, "--exercise", logsExercise({ runs: true }));
  const browser = await newBrowser();
  const [learner, board] = [await browser.open(room.logins.ann.link), await browser.open(room.boardLink)];
  const screen = () => learner.locator(".xterm-rows");
  const editor = () => learner.locator(".cm-content");
  const annsRow = () => board.getByRole("row").filter({ hasText: "ann" });
  const annsPoints = () => annsRow().locator(".figure").first();
  const inPod = (script: string) => room.work("ann", script);

  const type = (command: string) => typeInTerminal(learner, command);

  async function write(text: string) {
    await editor().press("Control+a");
    await learner.keyboard.insertText(text);
  }

  async function save() {
    await editor().press("Control+s");
    await textOf(region(learner, "Editor").getByRole("status")).toMatch(/^Saved/);
  }

  async function confirm(verb: string, outcome = "done for 1 of 1") {
    await button(board.getByRole("dialog"), verb).click();
    await textOf(board.getByRole("status")).toContain(`${verb}: ${outcome}`);
  }

  // A link signs in and leaves the address; without one the page says what it needs.
  await button(learner, "Go to step 1").click();
  expect(learner.url()).toBe(`${room.url}/`);
  await textOf(learner.getByRole("article")).toContain("Count the errors");
  await button(learner, "Copy").click();
  await button(learner, "Copied").waitFor();
  expect(await learner.evaluate("navigator.clipboard.readText()")).toBe("bash count.sh logs/app.log > count.txt");
  const stranger = await browser.open(room.url);
  await textOf(stranger.getByRole("heading")).toBe("This page needs your link");
  await stranger.close();

  // A failure opens its file, and markup in names and errors stays text.
  await button(learner, "New file").click();
  await learner.getByLabel("Path in").fill("count.sh");
  await learner.keyboard.press("Enter");
  await write(`echo '${MARKUP}'`);
  await button(learner, "Check step 1").click();
  await textOf(region(learner, "Report")).toContain(MARKUP);
  await button(learner, "Close count.sh").click();
  await button(region(learner, "Report"), "count.sh").click();
  await textOf(editor()).toContain(MARKUP);
  await button(learner, "Hint").click();
  await textOf(region(learner, "Report")).toContain("Hint 1 of");

  await type(`touch '${MARKUP}'; printf '\\e[38;2;255;200;0mcolour\\e[0m\\n'`);
  await button(region(learner, "Files"), MARKUP).waitFor();
  await textOf(learner.getByRole("banner")).toContain(MARKUP);
  await textOf(region(board, "Commonest failures")).toContain("Step 1");
  await button(annsRow(), MARKUP).click();
  await textOf(board.locator(".evidence")).toContain(MARKUP);
  await expectAccessible(learner);
  await expectAccessible(board);
  await button(board, "Files").click();
  await button(region(board, "Learner's details"), MARKUP).waitFor();
  for (const page of [learner, board]) expect(await page.locator("img").count()).toBe(0);

  // The editor and the terminal pass a step, which the board shows without a reload.
  await write(COUNT);
  await save();
  await type("bash count.sh logs/app.log > count.txt");
  await button(region(learner, "Files"), "count.txt").waitFor();
  await button(learner, "Check step 1").click();
  await textOf(region(learner, "Report")).toContain("Step 1 passes");
  await annsRow().getByRole("img", { name: "passed" }).waitFor();
  await textOf(annsPoints()).toBe("1");

  // The terminal survives a reload, and the keyboard can leave it.
  await type("kept=$((6 * 7)); echo before-$kept");
  await textOf(screen()).toContain("before-42");
  await learner.reload();
  await textOf(screen()).toContain("before-42");
  await type("echo after-$kept");
  await textOf(screen()).toContain("after-42");
  await learner.keyboard.press("Shift+Tab");
  expect(await learner.locator(":focus").textContent()).toBe("Enlarge");

  // A conflicting save is caught, CRLF is kept, and closing asks about unsaved text.
  await type("printf 'one\\r\\n' > notes.txt");
  await button(region(learner, "Files"), "notes.txt").click();
  await write("mine\n");
  await inPod("printf 'theirs\\r\\n' > notes.txt");
  await editor().press("Control+s");
  await button(learner, "Load the pod's version").click();
  await textOf(editor()).toBe("theirs");

  await write("mine\nagain");
  await inPod("echo later > notes.txt");
  await button(learner, "Close notes.txt").click();
  await button(learner, "Save and close").click();
  await button(learner, "Overwrite with mine").waitFor();
  expect(await inPod("cat notes.txt")).toBe("later");
  await button(learner, "Overwrite with mine").click();
  await eventually(() => inPod("cat notes.txt")).toBe("mine\r\nagain");

  // A reset and a restore from the board keep the work.
  const details = region(board, "Learner's details");
  await button(details, "Reset…").click();
  await confirm("Reset");
  await button(region(learner, "Files"), "count.sh").waitFor({ state: "detached" });
  await annsRow().getByRole("img", { name: "passed" }).waitFor({ state: "detached" });
  expect(await annsPoints().textContent()).toBe("1");
  await textOf(learner.getByRole("banner")).toContain("0 of 2 steps passed · 1 point");
  await button(details, "Snapshots").click();
  await details.locator(".card", { hasText: "Before a reset" }).getByRole("button").click();
  await confirm("Restore");
  expect(await inPod("cat count.sh")).toBe(COUNT);

  // A shell that a reset ended says why, and Enter starts a new one.
  await textOf(region(learner, "Terminal").locator(".shell-notice")).toContain("Your instructor is resetting this pod");
  await learner.getByLabel("Terminal input").press("Enter");
  await type("echo back-$(cat count.txt)");
  await textOf(screen()).toContain("back-3");

  // Actions reach only the learners who are ticked, whatever the filter.
  const learners = region(board, "Learners");
  expect(await button(learners, "Catch up…").isDisabled()).toBe(true);
  await board.getByLabel("Select bo").check();
  await board.getByRole("searchbox").fill("ann");
  await button(learners, "Restore…").click();
  await textOf(board.getByRole("dialog").getByRole("list")).toBe(
    "bo: left out, since no snapshot differs from their work",
  );
  expect(await button(board.getByRole("dialog"), "Restore").isDisabled()).toBe(true);
  await button(board, "Cancel").click();
  await button(learners, "Catch up…").click();
  await confirm("Catch up");
  await board.getByRole("searchbox").fill("bo");
  await board.getByRole("row").getByRole("img", { name: "given", exact: true }).waitFor();
  expect(await inPod("cat count.sh")).toBe(COUNT);

  // A reset that skips a large file names it.
  await room.sh("echo mine > notes.txt; truncate -s 55M hoard.bin", "--pod", "bo");
  await button(region(board, "Learners"), "Reset…").click();
  await board.getByRole("checkbox", { name: "Go on if a workspace is too large" }).check();
  await confirm("Reset");
  await textOf(board.getByRole("status")).toMatch(/bo: The work is saved .* 1 file did not fit.*hoard\.bin/);

  // A command in another process reaches both pages.
  await inPod("echo 4 > count.txt");
  await room.spawn(["grade", "--pod", "ann"]);
  await board.getByRole("searchbox").fill("");
  await annsRow().getByRole("img", { name: "failed" }).waitFor();
  await textOf(learner.getByRole("banner")).toContain("0 of 2 steps passed · 1 point");

  // Check all shows a step's verdict while a slower one is still running.
  await inPod("echo 3 > count.txt; echo 'sleep 8' > causes.sh");
  await button(learner, "Check all").click();
  await learner.getByRole("button", { name: /^Step 1: .*, passed$/ }).waitFor();
  expect(await annsRow().getByRole("img", { name: "passed" }).count()).toBe(0);
  await learner.getByRole("button", { name: /^Step 2: .*, failed$/ }).waitFor();
  await annsRow().getByRole("img", { name: "passed" }).waitFor();

  // An export downloads, and names whose figures are stale.
  await room.sh("truncate -s 30M one.bin two.bin", "--pod", "bo");
  await button(board, "Export…").click();
  const [download] = await Promise.all([board.waitForEvent("download"), button(board, "Grades (CSV)").click()]);
  expect(download.suggestedFilename()).toBe("grades.csv");
  expect(readFileSync(await download.path(), "utf8")).toContain("id,name,step 1,step 2,total");
  await textOf(board.getByRole("dialog")).toContain("bo: The figures may be stale. 1 file did not fit");
  await board.keyboard.press("Escape");

  // Both pages say when the server is gone, and carry on when it is back.
  const banners = [learner, board].map((page) => page.getByText("The connection to the server is lost"));
  await room.stop();
  for (const banner of banners) await banner.waitFor();
  await room.serve();
  for (const banner of banners) await banner.waitFor({ state: "detached" });
  await type("echo again-$((1 + 1))");
  await textOf(screen()).toContain("again-2");
});
