import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { courseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { disguised, SOLUTIONS } from "#support/similar.js";

const MARKUP = "<img src=x onerror=alert(1)> \x1b[2J";

const writing = (files) =>
  Object.entries(files)
    .map(([path, text]) => `install -D /dev/stdin /root/logs/${path} <<'END'\n${text}\nEND\n`)
    .join("");

test("a disguised copy is found, shown on the command line and the board, and outlives the class", async () => {
  const course = courseWith([logsExercise()], { timezone: "Asia/Tokyo" });
  const room = await servedClass("id\nann\nbob\ncat\ndan\n", "--course", course);
  const similar = (...args) => room.json("class", "similar", ...args);
  /** The grade earns a point, and takes a snapshot. */
  const handIn = async (id, files) =>
    expect((await room.as(id, `${writing(files)}${SOLVE_STEP_ONE}; lab grade 1`)).stdout).toContain("pass");

  // It is listed, with who saved it first.
  await handIn("bob", SOLUTIONS.s07);
  await handIn("cat", SOLUTIONS.s18);
  const copy = disguised(SOLUTIONS.s07, "ann");
  await handIn("ann", { ...copy, "ann/my_top.py": copy["ann/my_top.py"].replaceAll("ann thought about this", MARKUP) });
  const { compared, pairs, warnings } = await similar("--exercise", "logs");
  expect({ compared, warnings }).toEqual({ compared: 3, warnings: [] });
  expect(pairs).toMatchObject([{ left: "ann", right: "bob", savedFirst: "bob" }]);
  expect(pairs[0].files).toEqual([
    { left: "ann/my_top.py", right: "top.py" },
    { left: "ann/my_deploy.yml", right: "deploy.yml" },
  ]);
  expect(await room.ok("class", "similar")).toMatch(/^ann bob +\d+% +bob +ann\/my_top.py = top.py, and 1 more$/m);
  expect(await similar("cat", "dan")).toMatchObject({ isLead: false, score: 0, passages: [], warnings: [] });

  // It is still shown after the copier has deleted it.
  await room.as("ann", "rm -r /root/logs/ann");
  const shown = await room.ok("class", "similar", "bob", "ann");
  expect(shown).toMatch(/^bob: top.py +│ ann: ann\/my_top.py \(snapshot 1\)$/m);
  expect(shown).toMatch(/= class LogStats: +│ +\d+ = class ann_0:/);
  expect(shown).toContain("a lead, not a verdict");
  expect(shown).not.toContain("\x1b");

  // The board lists the pair, and marks its matching lines.
  const page = await (await newBrowser()).open(room.boardLink);
  await page.getByRole("link", { name: "Similar work" }).click();
  await page.getByRole("button", { name: "ann and bob" }).click();
  await page.locator("mark", { hasText: "class LogStats:" }).waitFor();
  expect(await page.getByText("<img src=x onerror=alert(1)> \\x1b[2J").count()).toBeGreaterThan(0);
  expect(await page.locator("mark", { hasText: "<img" }).count()).toBe(0);
  await expectAccessible(page);
  await page.getByRole("button", { name: "All pairs" }).click();
  await page.getByText("Compared the work of 3 learners").waitFor();

  // It also compares two who are not listed.
  await page.getByLabel("Compare").selectOption("cat");
  await page.getByLabel("with").selectOption("dan");
  await page.getByRole("button", { name: "Show side by side" }).click();
  await page.getByText("Their score is 0%, which is not unusual. No passage").waitFor();

  // The snapshots serve once the class has ended, and those of one batch put nobody first.
  for (const id of ["cat", "dan"]) await room.as(id, writing({ "more.py": SOLUTIONS.s15["top.py"] }));
  await room.ok("class", "down", "--purge", "--yes", "--no-grade");
  const afterwards = await similar();
  expect(afterwards.warnings).toEqual([]);
  expect(afterwards.pairs.toSorted((one, other) => one.left.localeCompare(other.left))).toMatchObject([
    { left: "ann", right: "bob", savedFirst: "bob" },
    { left: "cat", right: "dan", savedFirst: null, savedAt: { left: expect.any(String), right: expect.any(String) } },
  ]);
});
