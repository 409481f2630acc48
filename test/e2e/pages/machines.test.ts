import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { machinesExercise } from "#support/exercises.js";
import { button, textOf } from "#support/pages.js";

test("a learner's machines on the page", async () => {
  const room = await servedClass("id\nann\n", "--exercise", machinesExercise());
  const page = await (await newBrowser()).open(room.logins.ann.link);
  const on = (machine, script) => room.sh(script, "--pod", "ann", "--machine", machine);
  const screen = () => page.locator(".xterm-rows:visible");
  const notice = () => page.locator(".shell-notice:visible");
  async function type(command: string) {
    await screen().waitFor();
    await eventually(() => notice().count()).toBe(0);
    await page.keyboard.type(`${command}\n`);
  }

  // Each machine has a terminal, which outlives a reload.
  await button(page, "one").click();
  await textOf(screen()).toContain("root@one");
  await type("stty size");
  await textOf(screen()).toMatch(new RegExp(`size\\s*${await screen().locator("> div").count()} \\d`));
  await type("kept=$((6 * 7)); touch mark");
  await eventually(() => on("one", "ls")).toBe("mark");
  await page.reload();
  await button(page, "one").click();
  await textOf(screen()).toContain("touch mark");
  await type("echo $HOSTNAME-$kept");
  await textOf(screen()).toContain("one-42");
  await expectAccessible(page);

  // A reset asks first, and the terminal says what happened and starts again.
  await button(page, "Machines…").click();
  await textOf(page.getByRole("row", { name: "two" })).toContain("running");
  await expectAccessible(page);
  await button(page, "Reset one…").click();
  await textOf(page.getByRole("dialog", { name: "Reset one?" })).toContain("Your workspace and your points stay");
  await button(page, "Reset").click();
  await textOf(page.getByRole("dialog").getByRole("status")).toContain("Run your playbook again");
  await button(page, "Close").click();
  await textOf(notice()).toContain("one was reset");
  await button(page, "one").click();
  await eventually(() => page.locator(".xterm.focus").count()).toBe(1);
  await page.keyboard.press("Enter");
  await type('echo "new:$kept$(ls):"');
  await textOf(screen()).toContain("new::");

  // A stopped machine is marked, and its terminal starts it as it was.
  await on("two", "touch mark");
  await room.container("ann.two").stop();
  await page.reload();
  await button(page, "two (stopped)").click();
  await textOf(screen()).toContain("root@two");
  await button(page, "two").waitFor();
  expect((await room.as("ann", "ssh two sudo ls /root")).stdout).toBe("mark");

  // A machine's sockets are limited apart from the page's others.
  const ann = await room.learner("ann");
  const sockets = [];
  for (let count = 0; count < 30; count++) sockets.push(await ann.connect("/api/pods/ann/machines/one/terminal"));
  expect(await ann.connect("/api/pods/ann/machines/one/terminal")).toBe(429);
  for (const route of ["live", "machines/two/terminal"]) sockets.push(await ann.connect(`/api/pods/ann/${route}`));
  for (const socket of sockets) socket.close();

  // Resets go one at a time.
  const reset = () => ann.ask("POST", "/api/pods/ann/machines/reset", { names: ["one"] });
  const answers = await Promise.all([reset(), reset()]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 400]);
  expect(answers.find(({ status }) => status === 400).text).toContain("under way");

  // A killed server leaves no shell behind.
  const onTerminals = () => on("two", "ps -e -o tty=,comm= | grep ^pts || true");
  await type("sleep 600");
  await eventually(onTerminals).toContain("sleep");
  await room.stop("SIGKILL");
  await eventually(onTerminals).toBe("");
});
