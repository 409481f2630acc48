import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { ROOT } from "./folders.js";

export const SECOND_RELEASE = join(ROOT, "test/fixtures/second-release");

export const printed = (name) => readFileSync(join(SECOND_RELEASE, "printed", name), "utf8");

/** The same gradebook, histories and log as the release printed, and the same logins. The class is served. */
export async function expectSecondReleaseClass(room) {
  expect(await room.json("class", "status")).toMatchObject(JSON.parse(printed("gradebook.json")));
  for (const id of ["ann", "bo", "cy", "dee"]) {
    const history = JSON.parse(printed(`history-${id}.json`));
    // The release marked given steps on the workspace.
    if (id === "bo") history.adjustments.push({ kind: "given", steps: ["1"] });
    expect(await room.json("class", "history", id, "--exercise", "logs")).toMatchObject(history);
  }
  const { entries } = JSON.parse(printed("log.json"));
  expect((await room.log()).slice(0, entries.length)).toEqual(entries);
  const [{ givenThrough: _count, format: _format, ...caughtUp }] = JSON.parse(printed("snapshots-bo.json")).snapshots;
  expect((await room.json("snapshots", "--pod", "bo+logs")).snapshots).toMatchObject([caughtUp]);
  room.logins = Object.fromEntries(parse(printed("logins.csv"), { columns: true }).map((row) => [row.id, row]));
  expect([(await room.learner("ann")).status, (await room.ta("tam")).status]).toEqual([200, 200]);
}
