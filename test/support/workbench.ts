import { servedClass } from "./class.js";
import { eventually } from "./eventually.js";
import { button, region, textOf, typeInTerminal } from "./pages.js";

/** What a test does on ann's page. */
export function workbenchOn(room, page) {
  const inPod = (script) => room.work("ann", script);
  const type = (command) => typeInTerminal(page, command);
  const screen = () => page.locator(".xterm-rows");
  const editor = () => page.locator(".cm-content");
  const dialog = () => page.getByRole("dialog");
  const status = () => textOf(region(page, "Editor").getByRole("status"));
  const inEditor = () => eventually(async () => (await page.locator(".cm-line").allTextContents()).join("\n"), 20_000);

  async function givePath(path) {
    await page.getByLabel("Path in").fill(path);
    await page.keyboard.press("Enter");
  }

  async function newFile(path) {
    await button(page, "New file").click();
    await givePath(path);
    await dialog().waitFor({ state: "detached" });
    await status().toContain(path.split("/").at(-1));
  }

  async function open(name, text) {
    await inPod(`printf '${text}' >${name}`);
    await button(region(page, "Files"), name).click();
    await status().toBe(`Saved · ${name}`);
  }

  async function act(path, action) {
    await button(page, `Actions for ${path}`).click();
    await button(dialog(), action).click();
  }

  async function downloaded(click) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: download.suggestedFilename(), file: await download.path() };
  }

  return {
    room,
    page,
    inPod,
    type,
    screen,
    editor,
    dialog,
    status,
    inEditor,
    givePath,
    newFile,
    open,
    act,
    downloaded,
  };
}

export async function openWorkbench(browser, roster = "id\nann\n") {
  const room = await servedClass(roster);
  const page = await browser.open(room.logins.ann.link);
  await button(page, "Go to step 1").click();
  return workbenchOn(room, page);
}
