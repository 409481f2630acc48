import { expect, test } from "vitest";
import { newBrowser } from "#support/browser.js";
import { eventually } from "#support/eventually.js";
import { button, region, textOf } from "#support/pages.js";
import { openWorkbench, workbenchOn } from "#support/workbench.js";

const browser = await newBrowser();

test("each tab keeps its own unsaved text, and each person theirs", async () => {
  const { room, page, inPod, ...first } = await openWorkbench(browser, "id\nann\nbob\n");
  const tabs = (each) => eventually(() => each.getByLabel("Open files").getByRole("listitem").count());
  async function newTab(link = room.logins.ann.link.split("#")[0]) {
    const tab = await page.context().newPage();
    await tab.goto(link);
    await button(tab, "logs/").waitFor();
    return workbenchOn(room, tab);
  }

  // A tab that only looks at the file, saves it or discards its own text leaves the other's alone.
  await first.open("a.txt", "");
  await page.keyboard.type("first");
  const second = await newTab();
  const openInSecond = async () => {
    await button(region(second.page, "Files"), "a.txt").click();
    await second.status().toBe("Saved · a.txt");
  };
  await openInSecond();
  await second.page.keyboard.type("dropped");
  await button(second.page, "Close a.txt").click();
  await button(second.page, "Discard changes").click();
  await openInSecond();
  await second.page.keyboard.type("second");
  for (const [tab, text] of [
    [page, "first"],
    [second.page, "second"],
    [page, "first"],
  ]) {
    await tab.reload();
    await workbenchOn(room, tab).inEditor().toBe(text);
    await tabs(tab).toBe(1);
  }

  // A closed tab's text comes to the next page that loads, beside that page's own.
  await second.page.close();
  await eventually(async () => (await page.evaluate("navigator.locks.query()")).held.length).toBe(1);
  await page.reload();
  await tabs(page).toBe(2);
  await first.inEditor().toBe("first");
  await button(page, "Check step 1").click();
  await textOf(region(page, "The difference")).toBe("@ 1-first+second");
  await button(page, "Load the pod's version").click();
  await tabs(page).toBe(1);
  expect(await inPod("cat a.txt")).toBe("first");

  // Someone else on this computer sees none of it, and loses none of it. Nor does a later class's ann.
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" of ann");
  await page.goto("about:blank");
  await page.goto(room.logins.bob.link);
  await button(page, "logs/").waitFor();
  await first.newFile("a.txt");
  await tabs(page).toBe(1);
  await first.inEditor().toBe("");
  const store = (name, draft) =>
    page.evaluate(
      (entry) => localStorage.setItem(...entry),
      [`lab-draft ["ann","/root/logs"] ${name}`, JSON.stringify(draft)],
    );
  await store("/1", { path: "last-term.txt", text: "another ann's", version: null, classId: "2020-01-01" });
  // As an earlier release kept it.
  await store("old.txt", { text: "from before", version: null });
  await page.goto("about:blank");
  await page.goto(room.logins.ann.link);
  await first.inEditor().toBe("first of ann");
  await tabs(page).toBe(2);
  await page.getByLabel("Open files").getByTitle("old.txt").click();
  await first.inEditor().toBe("from before");
});

test("Enter indents, and what is typed or pasted stays as it is", async () => {
  const { page, inEditor, newFile } = await openWorkbench(browser);
  async function expectTyping(keys, text = keys) {
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Delete");
    await page.keyboard.type(keys);
    await inEditor().toBe(text);
  }
  async function paste(text) {
    await page.evaluate((each) => navigator.clipboard.writeText(each), text);
    await page.keyboard.press("Control+v");
  }

  await newFile("a.py");
  await expectTyping(
    "def f(): # a\nif '#':\nx\n\nreturn\ny",
    "def f(): # a\n    if '#':\n        x\n\n        return\n    y",
  );
  await expectTyping("if a:\n  b\n  if c:\n    d\n  else:");

  await newFile("a.yml");
  await expectTyping("- a: 1\nb:\n- c: |\nd", "- a: 1\n  b:\n    - c: |\n        d");
  await expectTyping("- a:\n  - b: 1\n    c:\n      - d\n  e: 2");
  await expectTyping("a:\n- 'b: c'\n- d\n", "a:\n  - 'b: c'\n  - d\n  ");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("e:\n");
  await paste("  f: 1\n  g:\n");
  await inEditor().toBe("a:\n  - 'b: c'\n  - d\ne:\n  f: 1\n  g:\n");
  await expectTyping("a:\n", "a:\n  ");
  await paste("word");
  await inEditor().toBe("a:\n  word");
});

test("changes in the pod reach the page as events, and only a pod that is shown is watched", async () => {
  const { room, page, inPod, inEditor, open } = await openWorkbench(browser);
  const watchers = () => eventually(() => inPod("pgrep -c inotifywait || true"));
  const shown = (name) => button(region(page, "Files"), name).waitFor();
  await watchers().toBe("1");

  // A program that keeps its file open is followed too. The board shares the watcher.
  const board = await browser.open(room.boardLink.replace("#", "?learner=ann#"));
  await button(board, "Files").click();
  await open("out.log", "");
  await inPod("setsid -f sh -c 'echo begun; exec sleep 99' >>out.log 2>&1 </dev/null; mkdir -p new/deep");
  await inEditor().toBe("begun\n");
  await button(board, "new/").waitFor();
  await watchers().toBe("1");
  await board.close();

  // A page in the background has no watcher, and catches up when it comes back.
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await watchers().toBe("0");
  await inPod("touch while-away");
  await setHidden(false);
  await shown("while-away");

  // The pod is the learner's to break.
  await watchers().toBe("1");
  await inPod("rm /usr/bin/inotifywait; pkill inotifywait");
  for (const name of ["one", "two"]) {
    await inPod(`touch ${name}`);
    await shown(name);
  }
});
