import { expect, test } from "vitest";
import { drawn } from "#grader/exercise/exercise.js";
import { findExercise } from "#lab/exercises/find.js";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { button, link, region, textOf, typeInTerminal } from "#support/pages.js";

/** The solutions are written for the pod. */
const ALREADY_ON_WEB1 = 'ssh() { if [ "$1" = web1 ]; then shift; bash -c "$*"; else command ssh "$@"; fi; }';
const MISTAKE = /unknown directive "(\w+)" in (\/etc\/nginx\/shop\.d\/\w+\.conf)/;

test("a newcomer's way through linfix, over SSH and in the browser", { timeout: 900_000 }, async () => {
  const room = await servedClass("id\nann\nbo\n", "--exercise", "linfix");
  const ann = async (command) => (await room.as("ann", command, { all: true })).all.replace(/\s+/g, " ");

  // The first ticket, with only what the lesson teaches.
  expect(await ann("hostname; lab steps")).toMatch(/^web1 .*0\/8 passed.*lab start 1/s);
  expect(await ann("lab start 1")).toContain("nobody can open our web site");
  expect(await ann("curl http://localhost/")).toContain("Failed to connect");
  expect(await ann("lab grade 1")).toContain("the service nginx is not running");
  expect(await ann("lab hint 1")).toContain("hint 1 of");
  const [, typo, file] = MISTAKE.exec(await ann("sudo journalctl -u nginx -n 20 --no-pager"));

  // Neither hiding the symptom nor a repair that a reboot undoes will do.
  expect(await ann(`mv ${file} /root/aside; systemctl start nginx; lab grade 1`)).toContain("The offer is missing");
  await ann(`sed s/${typo}/alias/ /root/aside > ${file}; systemctl restart nginx; systemctl disable nginx`);
  expect(await ann("lab grade 1")).toContain("It works now, but not after a reboot");
  expect(await ann("systemctl enable nginx; lab answer 1 hours.conf")).toContain("not right");
  expect(await ann(`lab answer 1 ${file.toUpperCase()}; lab grade 1`)).toMatch(/That is right.*1\/1 passed/s);

  // The other seven, last first, in the same shell.
  for (const { number, solve, checks } of drawn(findExercise("linfix"), "ann").steps.slice(1).toReversed()) {
    const answers = checks.flatMap(({ answers }) => (answers ? `lab answer ${number} '${answers[0]}'` : []));
    const script = ["set -e", ALREADY_ON_WEB1, `lab start ${number}`, ...solve, ...answers];
    const { exitCode, all } = await room.as("ann", script.join("\n"), { all: true });
    expect(exitCode, all).toBe(0);
  }
  expect(await ann("lab grade")).toContain("8/8 passed");

  // Another learner takes the first ticket on the page.
  const page = await (await newBrowser()).open(room.logins.bo.link);
  const screen = page.locator(".xterm-rows:visible");
  const run = (command) => page.locator(".code", { hasText: command }).getByRole("button", { name: "Run" }).click();
  await button(page, "Go to step 1").click();
  await button(page, "Start").click();
  await textOf(page.locator(".starter")).toContain("Step 1 is started.");
  await textOf(screen).toContain("root@web1");
  await run("nginx -t");
  await textOf(screen).toMatch(MISTAKE);
  const [, ownTypo, ownFile] = MISTAKE.exec(await screen.textContent());
  expect(ownFile).not.toBe(file);

  await button(region(page, "Files"), "Open or make…").click();
  await page.getByLabel("Path on web1").fill(ownFile);
  await page.keyboard.press("Enter");
  const editor = page.locator(".cm-content");
  await textOf(editor).toContain(ownTypo);
  await editor.press("Control+a");
  await page.keyboard.insertText("location /offer/ { alias /srv/www/pages/offer/; }\n");
  await editor.press("Control+s");
  await textOf(region(page, "Editor").getByRole("status")).toMatch(/^Saved/);
  await typeInTerminal(page, "systemctl start nginx && echo started-$((6 * 7))");
  await textOf(screen).toContain("started-42");

  const [tab] = await Promise.all([page.context().waitForEvent("page"), link(page, "the offer").click()]);
  await textOf(tab.frameLocator("iframe").getByRole("heading")).toContain("off all tea");
  await page.locator(".question").getByRole("textbox").fill(ownFile);
  await button(page, "Answer").click();
  await textOf(page.locator(".verdict")).toBe("Passed");
  await expectAccessible(page);

  expect((await room.grades()).totals).toEqual({ ann: 8, bo: 1 });
});
