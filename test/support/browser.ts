import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { type BrowserContext, chromium, type Page } from "playwright-core";
import { expect, onTestFailed } from "vitest";
import { atEnd } from "./at-end.js";
import { folderWith } from "./folders.js";

function findChromium() {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error("These tests need Chromium on PATH. On Debian: apt-get install chromium");
  return found;
}

/** The system's Chromium. A page that a test opens is closed after it, and must have had no fault. */
export async function newBrowser() {
  const chromiumPath = findChromium();
  const launch = {
    executablePath: process.platform === "linux" ? join(import.meta.dirname, "chromium.py") : chromiumPath,
    env: { ...process.env, CHROMIUM: chromiumPath },
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"],
  };
  const usual = { viewport: { width: 1280, height: 720 }, permissions: ["clipboard-read", "clipboard-write"] };
  const browser = await chromium.launch(launch);
  atEnd(() => browser.close());
  /** Uncaught errors, and violations of the content security policy. */
  const faults: string[] = [];
  async function show(context: BrowserContext, link: string) {
    const refused: string[] = [];
    context.on("requestfailed", (request) => refused.push(`${request.url()}: ${request.failure()?.errorText}`));
    context.on("response", (answer) => answer.status() >= 400 && refused.push(`${answer.url()}: ${answer.status()}`));
    onTestFailed(() => console.error(`The last requests that failed:\n${refused.slice(-10).join("\n")}`));
    atEnd(async () => {
      await context.close();
      expect(faults.splice(0)).toEqual([]);
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    await page.goto(link);
    return page;
  }
  return {
    faults,
    /** Opens a link with no cookies, in a private window. */
    open: async (link: string, options = {}) => show(await browser.newContext({ ...usual, ...options }), link),
    /** In an ordinary window of a new profile, which allows third-party cookies and has these settings. */
    async openInProfile(link: string, profile = {}) {
      const preferences = JSON.stringify({ profile: { cookie_controls_mode: 0, ...profile } });
      const folder = folderWith({ "Default/Preferences": preferences });
      return show(await chromium.launchPersistentContext(folder, { ...launch, ...usual }), link);
    },
  };
}

export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The legacy mode spares a new tab for each run, and differs only for frames.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect(serious, colorScheme).toEqual([]);
  }
}
