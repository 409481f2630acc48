import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { newClass } from "#support/class.js";
import { courseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { newLab } from "#support/lab.js";

test("people join by a link, keep their work when a roster comes, and are in the board's backup", async () => {
  const [room, { open }, exercise] = [await newClass(), await newBrowser(), logsExercise()];
  await room.ok("class", "up", "--exercise", exercise);
  await room.serve();
  const joinAs = async (id, link) => {
    const body = { secret: new URL(link).hash.slice(1), attempt: id.padEnd(32, "0"), id, name: "A Learner" };
    expect((await room.stranger.ask("POST", "/api/join", body)).status).toBe(200);
  };

  // A person joins on the page, and works with the login that it shows.
  const first = await room.ok("class", "join-link", "--section", "Monday", "--limit", "60");
  const page = await open(first);
  await page.getByLabel("Your name").fill("<b>Ann</b>");
  await page.getByLabel("Your id or email").fill("no spaces");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").textContent()).toContain("cannot be an id");
  await expectAccessible(page);
  await page.getByLabel("Your id or email").fill(" Ann@Example.edu ");
  await page.getByRole("button", { name: "Join" }).dblclick();
  await page.getByRole("heading", { name: "You have joined, <b>Ann</b>" }).waitFor();
  await expectAccessible(page);
  const token = await page.getByLabel("Your token").inputValue();
  expect(await page.getByLabel("Your personal link").inputValue()).toBe(`${room.url}/#${token}`);
  expect(await page.getByLabel("Your ssh line").inputValue()).toContain("ann@example.edu@127.0.0.1");
  expect((await page.request.get(`${room.url}/api/pods/ann@example.edu/files`)).status()).toBe(200);
  await room.as("ann@example.edu", `${SOLVE_STEP_ONE}; lab grade`, { token });

  // The next person at this tab enters the same address.
  for (const again of [() => page.goto(first), () => page.goBack(), () => page.reload()]) {
    await again();
    await page.getByText("signed in as ann@example.edu").waitFor();
    await page.getByLabel("Your name").waitFor();
    expect(await page.getByLabel("Your token").count()).toBe(0);
  }
  expect((await room.json("class", "export")).learners).toMatchObject([{ section: "Monday", points: 1 }]);

  // Someone who has not begun has no pod, and is no failure.
  await joinAs("bea", first);
  await room.ok("class", "export", "--format", "workspaces", "--output", join(room.home, "work.tgz"));
  await room.ok("class", "grade", "bea");
  expect(await room.containers()).toHaveLength(1);

  // Whoever joined keeps their work and their name, under either id, and needs a new login.
  await room.ok("class", "up", "--course", courseWith([exercise]));
  expect((await room.enrol("id,email\ns1,ann@example.edu\n")).stderr).toContain(
    "s1 joined as ann@example.edu, and keeps that id",
  );
  expect(await room.row("ann@example.edu")).toMatchObject({ name: "<b>Ann</b>", marks: [{ points: 1 }] });
  expect(await room.row("s1")).toBeUndefined();
  expect((await room.as("s1", "true", { token })).stderr).toContain("Permission denied");
  const [login] = (await room.json("class", "admit", "s1")).logins;
  expect((await room.as("s1", "cat /root/logs/count.txt", { token: login.token })).stdout).toBe("3");

  // The board closes a link and opens one, and a closed link says so.
  const board = await open(room.boardLink);
  await board.getByRole("button", { name: "Join link" }).click();
  await board.getByText("2 learners of at most 60 joined").waitFor();
  await board.getByRole("button", { name: "Close the link" }).click();
  await board.getByText("No join link is open.").waitFor();
  await (await open(first)).getByText("This join link is closed.").waitFor();
  await board.getByLabel("Section").fill("Friday");
  await board.getByRole("button", { name: "Open a new link" }).click();
  await joinAs("dec", await board.getByLabel("The link, which").inputValue());
  await expectAccessible(board);
  await board.keyboard.press("Escape");

  // Its backup has those who joined.
  await board.getByRole("button", { name: "Back up" }).click();
  const download = board.waitForEvent("download");
  await board.getByRole("button", { name: "Download a backup" }).click();
  const elsewhere = newLab();
  await elsewhere.ok("class", "import", await (await download).path());
  expect((await elsewhere.json("class", "status")).learners.at(-1)).toMatchObject({ id: "dec", section: "Friday" });
});
