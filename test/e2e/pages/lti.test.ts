import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { newClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { courseWith, exerciseWith, logsExercise, SOLVE_STEP_ONE } from "#support/exercises.js";
import { newLms, SPEC } from "#support/lms.js";
import { button, textOf } from "#support/pages.js";

const { faults, open, openInProfile } = await newBrowser();
const toolIn = (page) => page.frameLocator("iframe[title=tool]");

async function classWithLms() {
  const room = await newClass();
  const lms = await newLms(room.url);
  const later = exerciseWith({
    name: "later",
    title: "A <i>later</i> one",
    steps: [{ points: 5, work: ["a"], checks: [{ kind: "file", path: "a" }] }],
  });
  const exercises = [
    { exercise: later, opens: "2099-04-05 09:00", due: "2099-04-19 09:00" },
    { exercise: logsExercise(), due: "2099-01-02 09:00" },
  ];
  lms.people = {
    1: { role: "instructor", name: "Instructor", email: "teach@example.edu" },
    2: { role: "learner", name: "Ann", email: "ann@example.edu" },
    3: { role: "learner", name: "Bob", email: "bob@example.edu" },
    4: { role: "ta", name: "Tam", email: "tam@example.edu" },
  };
  await room.ok("class", "up", "--course", courseWith(exercises, { timezone: "Asia/Tokyo" }));
  await room.serve();
  return { room, lms };
}

async function boundClass() {
  const { room, lms } = await classWithLms();
  await room.ok("class", "lti", "add", ...lms.flags, "--context", "42", "--deployment", "deployment-1");
  return { room, lms };
}

test("an LMS registers itself, its instructor picks exercises, a learner earns a score in its frame, and staff see it", async () => {
  const { room, lms } = await classWithLms();

  // It registers by an invitation.
  const link = await room.ok("class", "lti", "invite", lms.url, "--context", "42");
  const admin = await open(`${lms.url}/admin?${new URLSearchParams({ link })}`);
  await textOf(toolIn(admin).getByRole("main")).toMatch(/Show in activity chooser.*New window.*the course 42/);
  await button(toolIn(admin), "Finish").click();
  await textOf(admin.getByRole("heading")).toBe("org.imsglobal.lti.close");
  expect(lms.registration).toMatchObject({
    token_endpoint_auth_method: "private_key_jwt",
    initiate_login_uri: `${room.url}/lti/login`,
    redirect_uris: [`${room.url}/lti/launch`],
    jwks_uri: `${room.url}/lti/jwks`,
    scope: expect.stringContaining(`${SPEC}/lti-ags/scope/score`),
  });
  expect((await room.json("class", "lti", "list")).platforms).toMatchObject([
    { issuer: lms.url, clientId: lms.clientId, deployment: "deployment-1", sites: [lms.url] },
  ]);

  // Until the administrator does as that page says, no teacher is offered the tool.
  await admin.goto(lms.activity("1", { deepLinking: true }));
  await textOf(admin.getByRole("heading")).toBe("No tool is offered");
  lms.isInChooser = true;

  // The exercises come with their points and dates.
  const alone = await open(lms.activity("1", { deepLinking: true, several: false }, "tab"));
  await alone.getByRole("radio", { name: "A <i>later</i> one" }).check();
  await expectAccessible(alone);
  await button(alone, "Cancel").click();
  await alone.getByText("Added 0").waitFor();

  const picker = toolIn(await open(lms.activity("1", { deepLinking: true })));
  await picker.getByRole("checkbox", { name: "due 2099-01-02 09:00" }).check();
  await picker.getByRole("checkbox", { name: "5 points" }).check();
  await button(picker, "Add to the course").click();
  await picker.getByText("Added 2").waitFor();
  expect(lms.items.reverse()).toMatchObject([
    {
      custom: { exercise: "logs" },
      lineItem: { scoreMaximum: 50 },
      submission: { endDateTime: expect.stringContaining("2099-01-02T00:00") },
    },
    {
      custom: { exercise: "later" },
      lineItem: { scoreMaximum: 50 },
      available: { startDateTime: "2099-04-05T00:00:00.000Z" },
    },
  ]);
  const logs = () => ({ exercise: "logs", lineitem: lms.items[0].lineitem });

  // A learner goes from the LMS, in its frame, to a passed step, and the score is in its gradebook.
  const page = await openInProfile(lms.activity("2", logs()));
  const tool = toolIn(page);
  await tool.locator(".xterm-rows").waitFor({ state: "attached", timeout: 120_000 });
  await eventually(() => tool.locator(".xterm-rows").textContent(), 120_000).toContain("root@");
  await tool.locator(".xterm-rows").click({ force: true });
  await page.keyboard.type(`${SOLVE_STEP_ONE}; echo $((6 * 7))\n`);
  await eventually(() => tool.locator(".xterm-rows").textContent()).toContain("42");
  // A new tab would lack the frame's sign-in, so a port opens in the frame.
  await tool.getByRole("link", { name: "Open a port" }).click();
  await tool.getByLabel("Port", { exact: true }).fill("8000");
  await button(tool, "Open").click();
  await textOf(tool.frameLocator("iframe").getByRole("heading")).toBe("Nothing listens on port 8000 of localhost.");
  await tool.getByRole("link", { name: "Back to the lab" }).click();
  await button(tool, "Go to step 1").click();
  await button(tool, "Check step 1").click();
  await eventually(() => lms.scoreOf("2", "logs")?.scoreGiven, 120_000).toBe(1);
  await page.goto(`${lms.url}/gradebook`);
  expect(await page.getByRole("row", { name: "Ann" }).textContent()).toBe("Ann1/2");
  expect(await page.getByRole("row", { name: "Bob" }).textContent()).toBe("Bob");
  expect(lms.lineItems).toHaveLength(2);

  // Staff get the board, where the instructor sees what the LMS lacks, and why.
  const ta = toolIn(await openInProfile(lms.activity("4", logs())));
  await ta.getByText("Tam, TA").waitFor();
  expect(await ta.getByRole("link", { name: "LMS" }).count()).toBe(0);

  lms.intercept = ({ req, json }) =>
    req.path.endsWith("/scores") ? json({ message: "This assignment is <b>unpublished</b>" }, 422) : undefined;
  await room.ok("class", "override", "bob@example.edu", "--exercise", "logs", "--points", "1.5", "--reason", "oral");
  const board = await open(lms.activity("1", logs(), "tab"));
  await board.getByText("The LMS lacks 1 score.").getByRole("link", { name: "See why" }).click();
  await textOf(board.getByRole("row", { name: "Bob" })).toMatch(/logs1\.5\/2refused.*422.*is <b>unpublished<\/b>/);
  await board.getByRole("heading", { name: "Automation <b>101</b>" }).waitFor();
  await expectAccessible(board);
  lms.intercept = undefined;
  await button(board, "Sync now").click();
  await board.getByText("2 scores sent, 0 waiting, 0 refused.").waitFor();
  expect(lms.scoreOf("3", "logs")).toMatchObject({ scoreGiven: 1.5 });
  lms.scores.length = 0;
  lms.gradebook.editByHand(
    "2",
    lms.lineItems.find(({ resourceId }) => resourceId === "logs"),
    40,
  );
  await button(board, "Send all again…").click();
  await button(board, "Send all").click();
  await textOf(board.getByRole("row", { name: "Ann" })).toMatch(/logs1\/2refused.*keeps 40 of 50 .*edited by hand/);
  await board.getByText("1 score sent, 0 waiting, 1 refused.").waitFor();
  expect(lms.scores).toHaveLength(2);
  expect(await room.ok("class", "log")).toMatch(/instructor \(teach@example\.edu\): lti\s+sends all scores/);

  // The gradebook has the LMS's total beside that of the whole course.
  await board.getByRole("link", { name: "Gradebook" }).click();
  await board.getByRole("columnheader", { name: "So far" }).waitFor();
  const bob = await board.getByRole("row", { name: "Bob" }).getByRole("cell").allTextContents();
  expect([lms.gradebook.totalOf("3"), ...bob.slice(-2)]).toEqual([75, "75", "37.5"]);
});

test.for([
  [
    "cookies",
    "/lti/continue",
    (link, site) =>
      openInProfile(link, { content_settings: { exceptions: { cookies: { [`*,${site}`]: { setting: 2 } } } } }),
  ],
  ["storage", "/?exercise=logs#", (link) => open(link)],
])("where a frame gets no %s, the launch goes on in a new tab", async ([, stop, opener]) => {
  const { room, lms } = await boundClass();
  const page = await opener(lms.activity("2", { exercise: "logs" }), lms.url);
  const link = toolIn(page).getByRole("link", { name: "Open your lab in a new tab" });
  await link.waitFor();
  expect(page.frame("tool").url()).toContain(stop);
  const [tab] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await tab.getByRole("banner").getByText("Ann").waitFor();
  expect(tab.url()).toBe(`${room.url}/?exercise=logs`);
  expect(await page.context().cookies()).toContainEqual(
    expect.objectContaining({ sameSite: "Strict", httpOnly: true }),
  );
  await tab.close();
});

test("the next person at a browser is not taken for the last, and an exercise that has not opened shows nothing", async () => {
  const { lms } = await boundClass();
  const page = await openInProfile(lms.activity("2", {}));
  await toolIn(page).getByRole("banner").getByText("Ann").waitFor();
  await page.goto(lms.activity("3", { exercise: "later" }));
  await toolIn(page).getByRole("banner").getByText("Bob").waitFor();
  await toolIn(page).getByText("No exercise named later is open.").waitFor();
});

test("no other site may frame the pages", async () => {
  const { room } = await boundClass();
  const stranger = await newLms(room.url);
  const page = await open(`${stranger.url}/admin?${new URLSearchParams({ link: `${room.url}/board` })}`);
  await eventually(() => faults.join()).toContain("frame-ancestors");
  expect(await toolIn(page).locator("#app").count()).toBe(0);
  faults.length = 0;
});
