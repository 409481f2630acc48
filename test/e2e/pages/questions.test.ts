import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { exerciseWith } from "#support/exercises.js";
import { button, textOf } from "#support/pages.js";

const steps = [
  {
    prepare: { one: "touch /etc/fault" },
    checks: [
      { kind: "state", facts: [{ machines: ["one"], file: "/etc/fault", absent: true }] },
      { kind: "question", ask: "Which <b>word</b>?", answers: ["zebra"], attempts: 3 },
      { kind: "question", ask: "Which signal?", choices: ["Hang up", "Kill"], answers: ["Kill"] },
    ],
  },
  { checks: [{ kind: "question", ask: "Why?", answers: ["because"] }] },
];
const files = {
  "lessons/en/0.md": "# Faults\n",
  "lessons/en/1.md": "# A fault\n\nRemove /etc/fault.\n",
  "hints/en.yaml": "1: [Use rm.]\n",
  "messages/ja.yaml": "Which signal?: どのシグナルですか?\nKill: 強制終了\n",
};

test("a learner starts a step and answers its questions, on the page and in the terminal", async () => {
  const room = await servedClass("id\nann\n", "--exercise", exerciseWith({ machines: { one: {} }, steps }, files));
  const ann = (command) => room.as("ann", command, { all: true }).then(({ all }) => all);
  const page = await (await newBrowser()).open(room.logins.ann.link);
  const [word, signal] = [page.locator(".question").first(), page.locator(".question").last()];
  const answerWord = (text) =>
    word
      .getByRole("textbox")
      .fill(text)
      .then(() => button(word, "Answer").click());

  // Everything says that the step has yet to be started.
  expect((await ann("lab steps; lab show; lab hint; lab grade")).match(/`lab start 1` sets it up/g)).toHaveLength(4);
  expect(await ann("lab answer 1 zebra; lab start 2")).toMatch(/used no attempt[\s\S]*nothing to start/);
  await button(page, "Go to step 1").click();
  await textOf(word).toMatch(/Which <b>word<\/b>\?.*Start the step before/);
  await expectAccessible(page);
  await button(page, "Start").click();
  await textOf(page.locator(".starter")).toContain("Step 1 is started.");
  expect(await ann("ssh one sudo rm /etc/fault; lab start; ssh one ls /etc/fault")).toMatch(
    /started already[\s\S]*No such file/,
  );

  // The page and the terminal share one count.
  await answerWord("horse");
  await textOf(word).toContain("That is not right. 2 attempts are left.");
  await ann("lab answer 1 donkey");
  await textOf(word).toContain('"donkey" is not right. 1 attempt is left.');
  expect((await (await room.learner("ann")).ask("GET", "/api/pods/ann/progress")).text).not.toContain("zebra");
  await expectAccessible(page);
  expect(await ann("lab show 1 --lang ja")).toContain("どのシグナルですか?\n  a) Hang up\n  b) 強制終了");
  expect(await ann("lab answer 1 --question 2 強制終了")).toContain("That is right.");
  await textOf(signal).toContain('Your answer "Kill" is right.');
  await answerWord("Zebra");
  await textOf(page.locator(".verdict")).toBe("Passed");

  // Starting again asks first, and brings back the fault but not the questions.
  await button(page, "Start again…").click();
  const started = page.waitForResponse(/start/);
  await button(page.getByRole("dialog", { name: "Start step 1 again?" }), "Start again").click();
  await started;
  expect(await ann("ssh one sudo rm /etc/fault && lab start 1 && ssh one ls /etc/fault")).toMatch(
    /A fault[\s\S]*"Zebra" is right[\s\S]*started again[\s\S]*\/etc\/fault$/,
  );
});
