import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { button, region, textOf, typeInTerminal } from "#support/pages.js";

const [KANA, HANGUL] = [/\p{sc=Hiragana}/u, /\p{sc=Hangul}/u];
/** Three English words in a row. Commands, paths and names come in fewer. */
const PROSE = /[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}/;
const WRONG_FILTER = "class FilterModule:\n    def filters(self):\n        return {'slugify': lambda text: text}\n";
const COMMANDS = [
  "steps",
  "grade 2",
  "hint 2",
  "snapshots",
  "course",
  "machines",
  "hand --lower",
  "restore 99",
  "show 99",
  "reset",
];

test("a learner is spoken to in their language, in the pod and on the page", async () => {
  const room = await servedClass("id\nann\n", "--exercise", "ansplug");
  await room.ok("class", "reset", "ann", "--to", "2", "--yes");
  await room.as("ann", "cat >ansplug/filter_plugins/labfilters.py", { input: WRONG_FILTER });

  // A verdict that was stored in English is shown in any language, with the exercise's own advice.
  expect((await room.as("ann", "lab grade 2")).stdout).toContain("Capitals must become lower case.");
  for (const [code, script] of [
    ["ja", KANA],
    ["ko", HANGUL],
  ]) {
    const { steps } = JSON.parse((await room.as("ann", `lab steps --format json --lang ${code}`)).stdout);
    const { title, message } = steps[1].checks[0];
    expect(`${title} ${message}`).toMatch(script);
    expect(`${steps[1].title} ${title} ${message}`).not.toMatch(PROSE);
  }
  expect((await room.ok("class", "status")).replace(/\s+/g, " ")).toContain("Capitals must become lower case.");

  // Each command speaks the locale's language.
  for (const command of COMMANDS) {
    const { stdout } = await room.as("ann", `LANG=ko_KR.UTF-8 lab ${command} 2>&1`);
    expect(stdout, command).toMatch(HANGUL);
    const withoutCode = command.startsWith("hint") ? stdout.replace(/^ {4}.*/gm, "") : stdout;
    expect(withoutCode.replace(/Four kinds of Ansible plugin|\(Model-written translation\.\)/, "")).not.toMatch(PROSE);
  }

  // A program that reads a report gets English in any locale, and no wording.
  const { stdout } = await room.as("ann", "LANG=ja_JP.UTF-8 lab grade 2 --format json");
  expect(stdout).toContain("Capitals must become lower case.");
  expect(stdout).not.toMatch(/wording/i);

  // The page, its errors and its terminal follow the browser's language, and then the learner's choice.
  const page = await (await newBrowser()).open(room.logins.ann.link, { locale: "ja-JP" });
  await textOf(region(page, "結果")).toMatch(KANA);
  expect(await page.locator("html").getAttribute("lang")).toBe("ja");
  for (const part of [
    page.getByRole("banner"),
    region(page, "結果"),
    page.locator(".actions"),
    region(page, "エディター"),
  ])
    expect(await part.textContent()).not.toMatch(PROSE);
  await textOf(page.getByRole("banner")).toContain("AI モデルによる翻訳");
  await button(page, "新規フォルダー").click();
  await page.keyboard.type("out\n");
  await textOf(page.getByRole("dialog").getByRole("alert")).toContain("out はすでにあります。");
  await page.keyboard.press("Escape");
  await expectAccessible(page);

  // The check's status is never cut. Fonts differ in width, so the lesson is tried at several.
  const status = page.locator(".actions").getByRole("status");
  await textOf(status).not.toBe("");
  for (let step = 0; step < 10; step++) {
    expect(await status.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    await page.locator(".after-guide").press("ArrowLeft");
  }

  await page.getByLabel("言語").selectOption("ko");
  await textOf(region(page, "결과").locator(".cause")).toMatch(HANGUL);
  await typeInTerminal(page, "clear; lab steps");
  await textOf(page.locator(".xterm-rows")).toMatch(HANGUL);
});
