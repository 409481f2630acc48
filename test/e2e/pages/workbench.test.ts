import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { expectAccessible, newBrowser } from "#support/browser.js";
import { servedClass } from "#support/class.js";
import { eventually } from "#support/eventually.js";
import { folderWith } from "#support/folders.js";
import { button, reachByKeyboard, region, textOf } from "#support/pages.js";
import { openWorkbench, workbenchOn } from "#support/workbench.js";

const browser = await newBrowser();

test("files are typed, made, moved, deleted, brought back, uploaded and downloaded", async () => {
  const { page, inPod, dialog, status, givePath, newFile, act, downloaded } = await openWorkbench(browser);
  // Typing gives what was typed.
  const text = "import re\ndef f(x):\n    return ['a', (\"b\nprint(f)";
  await newFile("typed.py");
  for (const line of text.split("\n")) {
    await page.keyboard.type(line);
    // A list of completions would need a moment to open.
    await page.waitForTimeout(300);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Control+s");
  await eventually(() => inPod("cat typed.py; echo end")).toBe(`${text}\nend`);

  // A path may be typed as in a shell, and one outside the workspace is refused with the text kept.
  for (const path of ["./a.txt", "~/logs/b.txt", "/root/logs//deep/../c.txt"]) await newFile(path);
  expect(await inPod("ls")).toBe("a.txt\nb.txt\nc.txt\nlessons\nlogs\ntyped.py");
  await button(page, "New file").click();
  await givePath("~/elsewhere.txt");
  await textOf(dialog().getByRole("alert")).toContain('"/root/elsewhere.txt" is no path inside the workspace');
  expect(await page.getByLabel("Path in").inputValue()).toBe("~/elsewhere.txt");
  await page.keyboard.press("Escape");
  expect(await page.getByRole("alert").count()).toBe(0);

  // Files and folders are made, moved and deleted, and a tab goes along with its unsaved text.
  await button(page, "New folder").click();
  await givePath("-notes");
  await button(region(page, "Files"), "a.txt").click();
  await status().toContain("a.txt");
  await page.keyboard.type("unsaved");
  await act("a.txt", "Rename or move…");
  await givePath("b.txt");
  await textOf(dialog().getByRole("alert")).toContain("b.txt already exists");
  await givePath("-notes");
  await status().toBe("Unsaved · -notes/a.txt");
  await act("-notes", "Rename or move…");
  await givePath("old/日本語");
  await status().toBe("Unsaved · old/日本語/a.txt");
  await page.keyboard.press("Control+s");
  await eventually(() => inPod("cat old/日本語/a.txt")).toBe("unsaved");
  await act("old", "Delete…");
  await expectAccessible(page);
  await button(dialog(), "Delete").click();
  await button(page, "Close old/日本語/a.txt").waitFor({ state: "detached" });
  expect(await inPod("ls")).toBe("b.txt\nc.txt\nlessons\nlogs\ntyped.py");

  // One deleted file comes back from a snapshot, and nothing else does.
  await inPod("echo newer >b.txt");
  await button(page, "Snapshots…").click();
  for (const name of ["old/", "日本語/", "a.txt"]) await button(dialog(), name).click();
  await textOf(dialog().getByRole("region")).toBe("unsaved");
  await expectAccessible(page);
  await button(dialog(), "Get this file back").click();
  await textOf(dialog().getByRole("status")).toMatch(/a.txt is back. Your work from just before is snapshot 2/);
  await button(dialog(), "Close").click();
  expect(await inPod("cat b.txt old/日本語/a.txt")).toBe("newer\nunsaved");

  // So does a whole folder.
  await inPod("echo second >old/b.txt");
  await act("old", "Delete…");
  await button(dialog(), "Delete").click();
  await button(page, "old/").waitFor({ state: "detached" });
  await inPod("echo later >c.txt");
  await button(page, "Snapshots…").click();
  await button(dialog(), "old/").click();
  await textOf(dialog()).toContain("old/ holds 2 files");
  await button(dialog(), "Get this folder back").click();
  await textOf(dialog().getByRole("status")).toContain("old is back");
  expect(await inPod("cat c.txt old/b.txt old/日本語/a.txt")).toBe("later\nsecond\nunsaved");

  // A refusal says what is in the way, and changes nothing.
  await inPod("mv old kept; mkdir -p old/日本語/a.txt; touch old/日本語/a.txt/new");
  await button(dialog(), "Get this folder back").click();
  await textOf(dialog().getByRole("alert")).toMatch(/^old.日本語.a.txt is a folder, so a file cannot take its place/);
  expect(await inPod("ls old; rm -r old; touch old")).toBe("日本語");
  await button(dialog(), "b.txt").first().click();
  await button(dialog(), "Get this file back").click();
  await textOf(dialog().getByRole("alert")).toMatch(/^old is a file, so it cannot hold old.b.txt/);
  await button(dialog(), "Close").click();
  await inPod("rm old; mv kept old");
  const start = (name) => () => button(page, name).click();
  const move = (path) => () => act(path, "Rename or move…");
  for (const [begin, path, refusal] of [
    [
      start("New folder"),
      "c.txt/sub",
      "c.txt is a file, so it cannot hold c.txt/sub. Rename or delete that file first.",
    ],
    [start("New file"), "c.txt/d/e", "c.txt is a file, so it cannot hold c.txt/d/e. Rename or delete that file first."],
    [start("New file"), "new/", "That is a folder's path. Add the file's name after the slash."],
    [start("New folder"), "n".repeat(256), /^A name in n+.* is too long. Choose a shorter name.$/],
    [move("b.txt"), "c.txt/", "c.txt is a file, so it cannot hold c.txt/b.txt. Rename or delete that file first."],
    [move("logs"), "logs/in/side", "logs cannot be moved into itself. Choose another name."],
  ]) {
    await begin();
    await givePath(path);
    await textOf(dialog().getByRole("alert")).toMatch(refusal);
    await page.keyboard.press("Escape");
  }

  // A path that ends in a slash is a folder to move into, even a new one.
  await act("c.txt", "Rename or move…");
  await givePath("new/");
  await button(page, "new/").waitFor();
  expect(await inPod("cat new/c.txt; find logs -name in")).toBe("later");

  // Uploads and downloads keep every byte, and nothing is replaced without a question.
  const bytes = Buffer.from(Array.from({ length: 4 << 20 }, (_, index) => index % 251));
  const folder = folderWith({ "données.bin": bytes, "b.txt": "uploaded", "role/tasks/main.yml": "[]" });
  await button(page, "Upload").click();
  await page.getByLabel("Files to upload").setInputFiles([join(folder, "b.txt"), join(folder, "données.bin")]);
  await textOf(dialog().getByRole("status")).toContain("there already: b.txt.");
  expect(await inPod("cat b.txt")).toBe("newer");
  await button(dialog(), "Replace").click();
  await dialog().waitFor({ state: "detached" });
  await act("old", "Upload here…");
  await page.getByLabel("Or a whole folder").setInputFiles(join(folder, "role"));
  await dialog().waitFor({ state: "detached" });
  expect(await inPod("cat b.txt old/role/tasks/main.yml")).toBe("uploaded[]");

  const one = await downloaded(() => act("données.bin", "Download"));
  expect([one.name, readFileSync(one.file).equals(bytes)]).toEqual(["données.bin", true]);
  const many = await downloaded(() => act("old", "Download"));
  expect([many.name, (await execa("tar", ["-xOzf", many.file, "./old/role/tasks/main.yml"])).stdout]).toEqual([
    "old.tar.gz",
    "[]",
  ]);
  await inPod("rm données.bin");
});

test("the editor keeps unsaved text through changes in the pod, a reload and an outage", async () => {
  const { room, page, inPod, type, screen, editor, dialog, status, inEditor, open } = await openWorkbench(browser);
  // A change made over SSH shows by itself, and the cursor stays with its line.
  await open("list.txt", "one\\ntwo\\nthree");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await room.as("ann", "cd logs; sed -i '1i zero' list.txt; echo -n ' and four' >>list.txt; touch made-over-ssh");
  await button(region(page, "Files"), "made-over-ssh").waitFor();
  await inEditor().toBe("zero\none\ntwo\nthree and four");
  await page.keyboard.type("!");
  await inEditor().toBe("zero\none\ntwo!\nthree and four");

  // Unsaved text survives a reload and a dropped connection.
  await page.reload();
  await inEditor().toBe("zero\none\ntwo!\nthree and four");
  await room.stop();
  await editor().press("Control+End");
  await page.keyboard.type("?");
  await page.keyboard.press("Control+s");
  await textOf(region(page, "Editor").getByRole("alert")).toContain("The server does not answer");
  await room.serve();
  // The error goes with its cause.
  await eventually(() => page.getByRole("alert").count()).toBe(0);
  await page.keyboard.press("Control+s");
  await eventually(() => inPod("cat list.txt")).toBe("zero\none\ntwo!\nthree and four?");

  // The pod's version is shown as a difference, and loading it can be undone.
  await open("both.txt", "same\\nold\\n");
  await page.keyboard.type("mine ");
  await inPod("printf 'same\\ntheirs\\n' >both.txt");
  await page.keyboard.press("Control+s");
  await textOf(region(page, "The difference")).toBe("@ 1-same-theirs+mine same+old");
  await expectAccessible(page);
  await button(page, "Load the pod's version").click();
  await inEditor().toBe("same\ntheirs\n");
  await page.keyboard.press("Control+z");
  await inEditor().toBe("mine same\nold\n");

  // What "Overwrite with mine" replaces is in a snapshot.
  await inPod("echo overwritten >both.txt");
  await page.keyboard.press("Control+s");
  await button(page, "Overwrite with mine").click();
  await status().toBe("Saved · both.txt");
  await button(page, "Snapshots…").click();
  await button(dialog(), "both.txt").click();
  await textOf(dialog().getByRole("region")).toBe("overwritten\n");
  await button(dialog(), "Close").click();
  await editor().press("Control+Home");
  await page.keyboard.type("all ");

  // After `mv`, neither Ctrl+S in the terminal nor Check makes the old file again, and its text stays until Save does.
  await inPod("mv both.txt moved.txt");
  await screen().click({ force: true });
  await page.keyboard.press("Control+s");
  await button(page, "Check step 1").click();
  await textOf(region(page, "Report")).toContain("Step 1 does not pass yet");
  await status().toContain("Moved or deleted in the pod");
  expect(await inPod("ls both.txt 2>&1 || true")).toContain("No such file");
  await button(page, "Save").click();
  await eventually(() => inPod("cat both.txt || true")).toBe("all mine same\nold");

  // In the terminal, Ctrl+S saves the editor's file, or nano's, and Ctrl+V pastes.
  await editor().press("Control+End");
  await page.keyboard.type("last");
  await screen().click({ force: true });
  await page.keyboard.press("Control+s");
  await status().toBe("Saved · both.txt");
  await page.evaluate("navigator.clipboard.writeText('echo pasted-$((6 * 7))')");
  await page.keyboard.press("Control+v");
  await textOf(screen()).toContain("echo pasted");
  await page.keyboard.press("Enter");
  await textOf(screen()).toContain("pasted-42");
  await type("nano n.txt");
  await textOf(screen()).toContain("GNU nano");
  await page.keyboard.type("in nano");
  await page.keyboard.press("Control+s");
  await eventually(() => inPod("cat n.txt || true")).toBe("in nano");
  await page.keyboard.press("Control+x");
});

test("the terminal and the panes follow the size of the window", async () => {
  const { room, page, inPod, type, screen, open } = await openWorkbench(browser);
  await inPod("touch b.txt c.txt moved.txt");
  await type("echo open-$((6 * 7))");
  await textOf(screen()).toContain("open-42");

  // When a larger window closes, the terminal has this one's size again.
  const size = () => inPod("stty size <$(ls -t /dev/pts/[0-9]* | head -1)");
  const own = await size();
  const larger = await browser.open(room.logins.ann.link, { viewport: { width: 1900, height: 1100 } });
  await eventually(size).not.toBe(own);
  await larger.close();
  await eventually(size).toBe(own);

  // Panes are resized by mouse and keyboard, and neither a long line nor the active tab runs off the edge.
  const width = async () => (await region(page, "Editor").boundingBox()).width;
  const before = await width();
  const edge = page.getByRole("separator", { name: "Width of the lesson" });
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  expect(await width()).toBeGreaterThan(before + 100);
  for (let count = 0; count < 12; count++) await edge.press("ArrowRight");
  expect(await width()).toBeLessThan(before);
  for (const name of ["b.txt", "c.txt", "moved.txt"]) await button(region(page, "Files"), name).click();
  await open("a-long-name-for-an-inventory.ini", `web1 ${"ansible_host=127.0.0.1 ".repeat(9)}`);
  const overflow = (selector) =>
    page
      .locator(selector)
      .evaluate(
        (element) =>
          element.getBoundingClientRect().right - element.closest(".tabs, .cm-scroller").getBoundingClientRect().right,
      );
  for (const selector of [".editor li:has([aria-current=true])", ".cm-line"])
    await eventually(() => overflow(selector)).toBeLessThan(1);
  await edge.dblclick();
});

test("a learner gets through a reset and a restart of their pod", async () => {
  const { room, page, inPod, dialog, status, inEditor, newFile } = await openWorkbench(browser);
  await inPod("echo in nano > n.txt");

  // A reset says what happened and where the work is, keeps unsaved text, and the learner gets everything back.
  await newFile("count.sh");
  await page.keyboard.type("not saved yet");
  await room.ok("class", "reset", "ann", "--yes");
  const notice = page.locator(".replaced");
  await textOf(notice).toMatch(/Your workspace was reset at .* Your work from just before is snapshot \d/);
  await page.reload();
  await inEditor().toBe("not saved yet");
  await button(notice, "Show that work…").click();
  await button(dialog(), "Replace my workspace with it").click();
  await textOf(dialog().getByRole("status")).toContain("All files are back");
  await button(dialog(), "Close").click();
  expect(await inPod("cat n.txt")).toBe("in nano");
  await status().toBe("Unsaved · count.sh");
  await button(notice, "Dismiss").click();
  expect(await room.ok("class", "log")).toMatch(/learner \(ann\): restore/);

  // A learner restarts their pod from the page, and from inside it.
  await inPod("touch /opt/mess; setsid -f sleep 999 </dev/null >/dev/null 2>&1");
  await button(page, "Pod…").click();
  await button(dialog(), "Restart").click();
  await dialog().waitFor({ state: "detached", timeout: 120_000 });
  expect(await inPod("pgrep -ax sleep | grep 999 || true; ls /opt/mess; cat n.txt")).toBe("/opt/mess\nin nano");
  await eventually(async () => (await room.as("ann", "lab restart --fresh")).stderr).toContain(
    "This pod is restarting",
  );
  await eventually(async () => (await room.as("ann", "ls /opt/mess; cat logs/n.txt")).stdout).toBe("in nano");
});

test("the page works by keyboard alone at 200% zoom", async () => {
  const room = await servedClass("id\nann\n");
  const small = await browser.open(room.logins.ann.link, { viewport: { width: 640, height: 360 } });
  await button(small, "logs/").waitFor();
  await reachByKeyboard(button(small, "New file"));
  await small.keyboard.type("keys.txt\n");
  await small.locator(".cm-focused").waitFor();
  await small.keyboard.type("by keys");
  await small.keyboard.press("Control+s");
  await eventually(() => room.work("ann", "cat keys.txt")).toBe("by keys");
  await small.keyboard.press("Escape");
  await reachByKeyboard(button(small, "Enlarge"));

  // On the way back from the terminal, Shift+Tab passes through the editor. After another key, it unindents.
  const { editor, inEditor } = workbenchOn(room, small);
  const goBackTo = async (target) => {
    await small.locator(".xterm-helper-textarea").focus();
    await reachByKeyboard(target, "Shift", "Shift+Tab");
  };
  await editor().click();
  await small.keyboard.press("Tab");
  await goBackTo(button(small, "Save"));
  await inEditor().toBe("  by keys");
  await goBackTo(editor());
  await small.keyboard.press("End");
  await small.keyboard.press("Shift+Tab");
  await inEditor().toBe("by keys");
  expect(await small.evaluate("document.documentElement.scrollWidth")).toBe(640);
  await expectAccessible(small);
});

test("a read that the browser drops is asked again", async () => {
  const room = await servedClass("id\nann\n");
  const page = await browser.open(room.logins.ann.link);
  await button(page, "logs/").waitFor();
  let dropped = 0;
  await page.route("**/api/session/*", (route) => route.abort().then(() => dropped++), { times: 1 });
  await page.reload();
  await button(page, "logs/").waitFor();
  expect(dropped).toBe(1);
});
