import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { newClass } from "#support/class.js";
import { courseWith, logsExercise, SOLVE_STEP_ONE, SOLVE_STEP_TWO } from "#support/exercises.js";
import { button, link, region, textOf } from "#support/pages.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const ROSTER = "id,name,section,role\nann,Learner One,A,\nbob,Learner Two,B,\ncy,Learner Three,B,\ntam,,B,ta\n";
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const fromNow = (milliseconds: number) => new Date(Date.now() + milliseconds).toISOString();
const exerciseNamed = (name: string) => logsExercise({ name, title: `The ${name} one` });

test("a course on both pages, from before it opens until after its deadlines", async () => {
  const [room, browser] = [await newClass(), await newBrowser()];
  const terms = {
    logs: {
      exercise: logsExercise(),
      opens: "2097-04-05 09:00",
      due: "2098-04-19 23:59",
      weight: 2,
      late: { percentPerDay: 10 },
    },
    second: { exercise: exerciseNamed("second"), opens: "2097-05-05 09:00", due: "2098-05-19 23:59" },
    secret: { exercise: exerciseNamed("secret"), opens: "2097-06-05 09:00" },
  };
  async function change(changes: Record<string, object>) {
    for (const [name, each] of Object.entries(changes)) Object.assign(terms[name], each);
    const course = courseWith(Object.values(terms), { timezone: "Asia/Tokyo" });
    expect(await room.enrol(ROSTER, "--course", course)).toMatchObject({ exitCode: 0 });
  }
  await change({});
  await room.serve();
  await room.handOut();
  const learner = await browser.open(room.logins.ann.link);
  const podsOf = async (exercise: string) =>
    (await room.json("class", "status", "--exercise", exercise)).learners.map(({ pod }) => pod);
  async function choose(title: string) {
    await link(learner, "All exercises").click();
    await link(learner, title).click();
    await textOf(learner.getByRole("banner").getByRole("heading")).toBe(title);
  }

  // The page says when the first exercise opens, comes alive then, and makes no pod for the list.
  await textOf(learner.getByRole("main")).toContain("The first opens at 2097-04-05 09:00 (Asia/Tokyo)");
  await change({ logs: { opens: fromNow(2000) }, second: { opens: fromNow(2000) } });
  await textOf(learner.getByRole("listitem").first()).toMatch(/Due 2098-04-19 23:59 \(Asia\/Tokyo\) · \d+ days left/);
  await link(learner, "The second one").waitFor();
  await expectAccessible(learner);
  await learner.goto(`${room.url}/?exercise=secret`);
  await textOf(learner.getByRole("status")).toBe("No exercise named secret is open.");
  expect(await learner.content()).not.toContain("The secret one");
  expect(await podsOf("logs")).toEqual(["not started", "not started", "not started"]);

  // Unsaved text stays with its own exercise, and the choice survives a reload.
  await link(learner, "Reading a log").click();
  await button(region(learner, "Files"), "logs/").waitFor();
  await button(learner, "New file").click();
  await learner.getByLabel("Path in").fill("count.sh");
  await learner.keyboard.press("Enter");
  await textOf(region(learner, "Editor").getByRole("status")).toMatch(/^Saved/);
  await learner.keyboard.insertText("echo 7");

  await choose("The second one");
  await button(region(learner, "Files"), "logs/").waitFor();
  await textOf(region(learner, "Editor")).toContain("Choose a file");
  await link(learner, "All exercises").click();
  await textOf(learner.getByRole("listitem").first()).toContain("unsaved text");
  await link(learner, "Reading a log").click();
  await textOf(learner.locator(".cm-content")).toBe("echo 7");
  await button(learner, "Go to step 1").click();
  await button(learner, "Check step 1").click();
  await textOf(region(learner, "Report")).toContain("Step 1 does not pass yet");
  expect(await room.sh("cat count.sh", "--pod", "ann+logs")).toBe("echo 7");
  expect(await room.sh("ls", "--pod", "ann+second")).toBe("lessons\nlogs");

  await learner.reload();
  await textOf(learner.getByRole("banner")).toContain("Reading a log");
  expect(learner.url()).toBe(`${room.url}/?exercise=logs`);

  // Both pages stay on their exercise when another becomes the one due first.
  const board = await browser.open(room.boardLink);
  const rowOf = (id: string) => board.getByRole("row").filter({ hasText: id });
  const dialog = () => board.getByRole("dialog");
  const details = () => region(board, "Learner's details");
  async function submit(name: string) {
    await button(dialog(), name).click();
    await dialog().waitFor({ state: "detached" });
  }

  await textOf(rowOf("bob")).toContain("not started");
  await change({ second: { due: fromNow(DAY_MS) } });
  for (const page of [learner, board]) await page.reload();
  await textOf(learner.getByRole("banner")).toContain("Reading a log");
  expect(await board.getByLabel("Exercise", { exact: true }).inputValue()).toBe("logs");
  await board.goto(`${room.url}/board?exercise=none`);
  await board.getByText("The class has no exercise none, so this is second.").waitFor();
  await board.getByLabel("Exercise", { exact: true }).selectOption("logs");
  await rowOf("ann").getByRole("img", { name: "failed" }).waitFor();

  // A step's figures count each different try once, on the board and on the command line.
  await room.run(["grade", "--pod", "ann+logs"]);
  await room.sh(SOLVE_STEP_ONE, "--pod", "ann+logs");
  await room.run(["grade", "--pod", "ann+logs"]);
  const [first, second] = (await room.json("class", "status", "--exercise", "logs")).stepFigures;
  expect(first).toMatchObject({ tried: 1, passed: 1, attempts: { median: 2 }, causes: [{ learners: ["ann"] }] });
  expect(second).toMatchObject({ tried: 0, passed: 0, causes: [] });
  expect(await room.ok("class", "status", "--exercise", "logs")).toMatch(/1 Count the errors +1 +1 +2/);
  await link(board, "Steps").click();
  await textOf(rowOf("Count the errors")).toContain(`1 of 321 learner: ${first.causes[0].message}`);
  await expectAccessible(board);

  // Work that changed after a deadline which no server saw is uncertain and late, until the gradebook's button settles it.
  await room.stop();
  await change({ logs: { due: fromNow(HOUR_MS) }, second: { due: fromNow(HOUR_MS) } });
  room.setClock(fromNow(2 * HOUR_MS));
  await room.workUnseen("ann+logs", SOLVE_STEP_TWO);
  await room.serve();
  await textOf(learner.locator(".terms")).toMatch(/late, counts 90%.*Being late cost 0.1 of its points/);
  await board.getByRole("heading", { name: "You are signed out" }).waitFor();
  await board.goto(room.boardLink);
  await link(board, "Gradebook").click();
  await textOf(rowOf("ann")).toBe("Learner One ann1.9L?0063.3347.5");
  await textOf(region(board, "Uncertain times")).toContain(
    "Learner One (ann), logs: the time of the work is uncertain",
  );
  await expectAccessible(board);
  await board.getByRole("button", { name: "Count it as on time" }).click();
  await textOf(rowOf("ann")).toBe("Learner One ann2E0066.6750");
  await textOf(learner.getByRole("banner")).toContain("2 points");
  await choose("The second one");
  await textOf(learner.locator(".terms")).toContain("practice only");

  // An extension is for those who are ticked, filtered or not, keeps a mistyped time, and can be taken back.
  await link(board, "second").click();
  const learners = region(board, "Learners");
  for (const verb of ["Reset…", "Catch up…", "Restore…", "Extend…"])
    expect(await button(learners, verb).isDisabled()).toBe(true);
  await board.getByLabel("Select ann").check();
  await board.getByRole("searchbox").fill("bob");
  await board.getByLabel("Select all shown").check();
  await textOf(learners).toContain("2 selected, 1 hidden by the filter");
  await button(learners, "Extend…").click();
  await textOf(dialog().locator(".whom")).toBe("Learner One (ann), Learner Two (bob)");
  await board.getByLabel("New due time (Asia/Tokyo)").fill("next week");
  await board.keyboard.press("Enter");
  await textOf(dialog().getByRole("alert")).toContain('"next week" is not a time');
  await expectAccessible(board);
  await board.getByLabel("New due time").fill("2099-01-02 03:04");
  await submit("Extend");
  await textOf(learner.locator(".terms")).toMatch(/Due 2099-01-02 03:04 .*Your due time is extended/);
  await button(learners, "Extend…").click();
  await submit("Take back");
  await textOf(learner.locator(".terms")).toContain("practice only");

  // An override needs a reason; it and a comment reach the learner and the history, and can be taken back.
  await board.getByRole("searchbox").fill("");
  await button(board, "Learner One").click();
  await button(details(), "Override…").click();
  await board.getByLabel("Points, of 2").fill("1.5");
  await board.getByLabel("Reason").fill(" ");
  await button(dialog(), "Override").click();
  await textOf(dialog().getByRole("alert")).toContain("An override needs a reason");
  await board.getByLabel("Reason").fill("Shown in person");
  await submit("Override");
  await button(details(), "Comment…").click();
  await board.getByLabel("What the learner sees").fill(MARKUP);
  await submit("Comment");
  await textOf(learner.getByRole("banner")).toContain("1.5 points, set by your instructor");
  await textOf(learner.getByRole("note")).toBe(`Your instructor says: ${MARKUP}`);
  await button(details(), "History").click();
  await textOf(details()).toMatch(/points set to 1.5, by instructor \(board\): Shown in person.*extension taken back/);
  for (const page of [learner, board]) {
    await expectAccessible(page);
    expect(await page.locator("img").count()).toBe(0);
  }

  await button(details(), "Comment…").click();
  await submit("Take back");
  await button(details(), "Override…").click();
  await board.getByLabel("Reason").fill("A mistake");
  await submit("Take back");
  await learner.getByRole("note").waitFor({ state: "detached" });
  await textOf(learner.getByRole("banner")).toContain("· 0 points");

  // A reset reaches only the chosen exercise and those who have started it, and its reason is logged.
  await room.sh("touch mine", "--pod", "ann+second");
  await button(region(board, "Learners"), "Reset…").click();
  await textOf(dialog()).toMatch(/Reset 1 learner in second\?Learner One \(ann\)This leaves out 1 learner/);
  await board.getByLabel("Reason").fill("Asked for it");
  await submit("Reset");
  await board.getByText("Reset: done for 1 of 1 learner, in second.").waitFor({ timeout: 60_000 });
  expect(await room.sh("ls", "--pod", "ann+second")).toBe("lessons\nlogs");
  expect(await room.sh("ls", "--pod", "ann+logs")).toContain("count.sh");
  await link(board, "Log").click();
  await textOf(rowOf("Asked for it")).toContain("reset");

  // An export is of the whole course, or of one exercise.
  const header = async () => {
    const [download] = await Promise.all([board.waitForEvent("download"), button(board, "Grades (CSV)").click()]);
    await textOf(dialog().getByRole("status")).toBe("");
    return readFileSync(await download.path(), "utf8").split("\n")[0];
  };
  await button(board, "Export…").click();
  expect(await header()).toMatch(/logs.*second.*secret.*total/);
  await dialog().getByRole("combobox").first().selectOption({ label: "Only second, step by step" });
  expect(await header()).toContain("step 1,step 2,total");

  // A TA sees their own section's figures, and no button for what they may not do.
  const ta = await browser.open(room.logins.tam.link);
  await ta.getByLabel("Exercise", { exact: true }).selectOption("logs");
  await button(ta, "Learner Two").click();
  const buttons = await ta.getByRole("button", { name: /…$/ }).allTextContents();
  expect(new Set(buttons)).toEqual(new Set(["Reset…", "Restore…"]));
  expect(await ta.getByRole("navigation").getByRole("link").allTextContents()).toEqual([
    "Learners",
    "Steps",
    "Gradebook",
  ]);
  await link(ta, "Steps").click();
  await textOf(ta.getByRole("row").nth(1)).toBe("1. Count the errors0 0 of 2–");
  await link(ta, "Gradebook").click();
  await ta.getByRole("rowheader", { name: "cy" }).waitFor();
  expect(await ta.getByRole("rowheader").allTextContents()).toEqual(["Learner Two bob", "Learner Three cy"]);
  const statusOf = (pod: string) =>
    ta.evaluate(
      async (query) => (await fetch(`/api/class/history?${query}`)).status,
      `${new URLSearchParams({ pod })}`,
    );
  expect([await statusOf("bob+logs"), await statusOf("ann+logs")]).toEqual([200, 400]);
});
