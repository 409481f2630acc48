import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { eventually } from "./eventually.js";

export const button = (scope: Page | Locator, name: string) => scope.getByRole("button", { name, exact: true });
export const link = (scope: Page | Locator, name: string) => scope.getByRole("link", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const textOf = (locator: Locator) => eventually(() => locator.textContent(), 30_000);

export async function typeInTerminal(page: Page, command: string) {
  await textOf(page.locator(".shell-notice")).toBe("");
  await page.locator(".xterm-rows").click({ force: true });
  await page.keyboard.type(command);
  await page.keyboard.press("Enter");
}

/** Tabs to the target, and presses the key there. */
export async function reachByKeyboard(target: Locator, key = "Enter", way = "Tab") {
  const page = target.page();
  const focused = target.and(page.locator(":focus"));
  for (let presses = 0; presses < 80 && (await focused.count()) === 0; presses++) await page.keyboard.press(way);
  expect(await focused.count(), String(target)).toBe(1);
  await page.keyboard.press(key);
}
