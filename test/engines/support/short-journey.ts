import { expect } from "vitest";
import { firstSteps } from "#support/solution.js";

/** Up, a step solved through the printed ssh line, grade, reset, restore and purge, as one user of a host. */
export async function shortJourney(host, user, flags = "") {
  const lab = (words) => host.ok(user, `lab ${words}`);
  const passed = async () => JSON.parse((await host.run(user, "lab grade 1 --format json")).stdout).passed;
  await lab(`up ${flags}`);
  const { ssh } = JSON.parse(await lab("status --format json"));
  const { input, script } = await firstSteps(1);
  await host.ok(user, `${ssh} '${script.replaceAll("'", "'\\''")}'`, { input });
  expect(await host.ok(user, `${ssh} lab grade 1`)).toContain("pass");
  await lab("reset --yes");
  expect(await passed()).toBe(0);
  await lab("restore --yes");
  await lab("down");
  expect(await passed()).toBe(1);
  await lab("up");
  await lab("doctor");
  await lab("down --purge --yes");
}
