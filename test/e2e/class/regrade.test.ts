// Classes whose exercise is edited under them.
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { enrolledClass, servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import {
  courseWith,
  editSteps,
  editsSeen,
  logsExercise,
  SOLVE_BOTH,
  SOLVE_STEP_ONE,
  SOLVE_STEP_TWO,
} from "#support/exercises.js";
import { rewrite, scratchFolder } from "#support/folders.js";
import { sandboxesOf } from "#support/lab.js";

const NEW_STEP = {
  title: "Count another log",
  work: ["count.sh"],
  checks: [
    { kind: "command", title: "it counts", runs: [{ run: "bash count.sh logs/db.log", stdout: { lines: ["1"] } }] },
  ],
};

/** ann has solved both steps. bob passes both too, but only since the check of step 2 is lax. cy has done nothing. */
async function gradedClass() {
  const folder = logsExercise();
  const room = await servedClass("id\nann\nbob\ncy\n", "--exercise", folder);
  const inPod = async (id, script) => (await room.as(id, `cd /root/logs; ${script}`)).stdout;
  await Promise.all([
    inPod("ann", `${SOLVE_BOTH}; echo my note >> lessons/2.md; lab grade`),
    inPod("bob", `${SOLVE_STEP_ONE}; echo 'sort -u "$1"' > causes.sh; lab grade 2; lab grade`),
  ]);
  return {
    room,
    folder,
    inPod,
    write: (path, text) => writeFileSync(join(folder, path), text),
    replace: (old, text) => rewrite(join(folder, "exercise.yaml"), (all) => all.replace(old, text)),
    async status() {
      await editsSeen();
      const { learners, editNotices } = await room.json("class", "status");
      const points = Object.fromEntries(learners.map(({ id, points }) => [id, points]));
      return { points, notices: editNotices.join() };
    },
  };
}

test("an edit reaches the pods, and a regrade is previewed, and then applied on the board", async () => {
  const { room, folder, inPod, write, replace, status } = await gradedClass();

  // New lessons and starter files reach running and stopped pods, and count as nobody's work.
  await room.container("cy").stop({ t: 0 });
  for (const number of [1, 2, 3]) write(`lessons/en/${number}.md`, `# Lesson ${number}, edited\n`);
  write("scaffold/logs/db.log", "ERROR full\n");
  editSteps(folder, (steps) => [...steps, NEW_STEP]);
  await room.ok("class", "publish", "--yes");
  await eventually(() =>
    room.work("ann", "cat lessons/{1,3}.md logs/db.log; tail -n1 lessons/2.md").catch(String),
  ).toBe("# Lesson 1, edited\n# Lesson 3, edited\nERROR full\nmy note");
  expect(await inPod("cy", "cat lessons/2.md logs/db.log")).toBe("# Lesson 2, edited\nERROR full");
  expect(await room.row("ann")).not.toHaveProperty("changedAt");
  expect(await status()).toEqual({ points: { ann: 2, bob: 2, cy: 0 }, notices: expect.stringContaining("was edited") });

  // A preview changes nothing, and grades equal work once, with the new starter file.
  replace("- sort -u", "- sed");
  const bobsSteps = [
    { number: 2, after: 0 },
    { number: 3, after: 1 },
  ];
  expect(await room.json("class", "regrade", "--dry-run")).toMatchObject({
    submissions: 3,
    graded: 2,
    applied: false,
    moves: [
      { id: "ann", before: 2, after: 3, steps: [{ number: 3, before: 0, after: 1 }] },
      { id: "bob", before: 2, after: 2, steps: bobsSteps },
    ],
  });
  expect(await room.run(["class", "regrade"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--yes") });
  expect(await room.run(["class", "regrade"], { answer: "n" })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('Step 2, "Name the causes", has other checks.'),
    stderr: expect.stringContaining("Nothing was changed."),
  });
  expect(await status()).toEqual({ points: { ann: 2, bob: 2, cy: 0 }, notices: expect.stringContaining("publishes") });
  expect((await room.log()).filter(({ action }) => ["publish", "regrade"].includes(action))).toHaveLength(1);

  // On the board, an edit after the preview is not published, and a submission after it is regraded too.
  const page = await (await newBrowser()).open(room.boardLink);
  const [dialog, apply] = [page.getByRole("dialog"), page.getByRole("button", { name: "Apply" })];
  await page.getByRole("button", { name: "Regrade…" }).click();
  await apply.waitFor({ timeout: 120_000 });
  expect(await dialog.innerText()).toContain("step 2: 1 → 0, step 3: 0 → 1");
  await expectAccessible(page);
  write("lessons/en/0.md", "# Changed meanwhile\n");
  await inPod("bob", `${SOLVE_STEP_TWO}; lab grade 2`);
  await page.getByLabel("Reason").fill("a stricter check");
  await apply.click();
  await eventually(() => dialog.innerText()).toContain("The points of 2 learners moved.");
  expect(await page.locator(":focus").innerText()).toBe("Close");
  expect(await status()).toEqual({
    points: { ann: 3, bob: 3, cy: 0 },
    notices: expect.stringMatching(/^The folder[^,]*$/),
  });
  expect(await inPod("cy", "lab show 0")).not.toContain("meanwhile");
  const standing = (await room.history("bob")).filter(({ replaced }) => !replaced);
  expect(standing.map(({ cause }) => cause)).toEqual(["regrade", "regrade", "regrade"]);
  expect(await room.grades()).toMatchObject({ totals: { ann: 3, bob: 3, cy: 0 }, stderr: "" });
  expect(await room.history("cy")).toEqual([]);
  expect((await room.log()).filter(({ action }) => action === "regrade")).toMatchObject([
    { reason: "a stricter check" },
  ]);
});

test("a regrade takes a removed step's points but not those of damaged work, and a moved folder costs none", async () => {
  const { room, folder, status } = await gradedClass();
  rmSync(join(folder, "solution/2"), { recursive: true });
  editSteps(folder, ([first]) => [first]);
  expect((await status()).points).toEqual({ ann: 2, bob: 2, cy: 0 });
  const snapshots = join(room.home, "pods/ann/snapshots");
  for (const name of readdirSync(snapshots)) if (name.endsWith(".gz")) writeFileSync(join(snapshots, name), "damaged");
  const output = await room.ok("class", "regrade", "--yes");
  expect(output).toMatch(/bob +2 +1 +a removed step: 1 → 0/);
  expect(output).toContain(
    "ann has 1 submission whose snapshot is damaged, which cannot be graded again. The points for step 1 rest on them.",
  );
  expect(await status()).toEqual({ points: { ann: 1, bob: 1, cy: 0 }, notices: "" });

  const moved = join(scratchFolder(), "moved");
  renameSync(folder, moved);
  expect(await status()).toEqual({ points: { ann: 1, bob: 1, cy: 0 }, notices: "" });
  editSteps(moved, ([first]) => [{ ...first, title: "Count them" }]);
  expect((await room.enrol("id\nann\nbob\ncy\n", "--course", courseWith([moved]))).exitCode).toBe(0);
  expect(await room.json("class", "status", "--exercise", "logs")).toMatchObject({
    steps: [{ title: "Count them" }],
    learners: [{ points: 1 }, { points: 1 }, { points: 0 }],
  });
});

test("a grade that is under way during a regrade ends by the new version", async () => {
  const folder = logsExercise();
  const running = (run) => [{ kind: "command", title: "it runs", runs: [{ run, stdout: { lines: ["fine"] } }] }];
  editSteps(folder, ([first, second]) => [
    first,
    { ...second, checks: running("bash causes.sh /dev/null && echo fine") },
  ]);
  const room = await enrolledClass("id\nann\n", "--exercise", folder);
  await room.work("ann", `${SOLVE_STEP_ONE}; echo 'sleep 2' > causes.sh`);
  const slow = room.spawn(["grade", "--pod", "ann"]);
  await eventually(() => sandboxesOf(slow.pid)).not.toEqual([]);
  slow.kill("SIGSTOP");
  editSteps(folder, ([first, second]) => [first, { ...second, checks: running("grep -q sed causes.sh && echo fine") }]);
  await room.ok("class", "regrade", "--yes");
  slow.kill("SIGCONT");
  expect((await slow).exitCode).toBe(1);
  expect(await room.history("ann")).toMatchObject([{ points: 1, verdicts: [{ status: "pass" }, { status: "fail" }] }]);
  expect(await room.json("class", "status")).toMatchObject({ editNotices: [], learners: [{ points: 1 }] });
});
