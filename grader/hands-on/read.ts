// Reading the machines of a hands-on exercise: a learner's own, or those on which a solution has run.
import { Allowance } from "../../common/workspace/limits.js";
import { listingOf } from "../../common/workspace/listing.js";
import { overlay, type Workspace } from "../../common/workspace/workspace.js";
import type { Step } from "../exercise/schema.js";
import type { Fact } from "../kinds/facts/schema.js";
import { MachineLost, type Observer } from "../sandbox/observer.js";
import { chooseFiles, LEFT_OUT_BYTES, readFiles } from "./files.js";
import { observeAll } from "./observations.js";
import { isPreparedBy, type Prepared } from "./prepare.js";
import { entriesOf, folderOf } from "./saved-machine.js";

/** How long after a service's start a fact may still come right. A learner waits for this, so it is short. */
const STARTING_MS = 2000;

async function examine(machine: Observer, facts: Fact[], prepared: string[]) {
  const { files: changed, rest, calmSeconds } = await machine.ask({ op: "survey" });
  const patience = { since: performance.now() - calmSeconds * 1000, atMostMs: STARTING_MS };
  const { observations, missed } = await observeAll(facts, machine, patience);
  // The load may explain these, so a copy of the machine is to decide them.
  if (machine.load.level === "starved") for (const key of missed) delete observations[key];
  return { machine, changed, details: { prepared, rest, observations } };
}

/**
 * The machines' part of a snapshot, as far as it fits `beside` the rest. Nothing on them is changed.
 * `onLost` hears of each machine that gives no answer. Without it, that is thrown.
 */
export async function readMachines(
  steps: Step[],
  machines: Observer[],
  prepared: Prepared,
  beside: Workspace,
  onLost?: (loss: MachineLost) => void,
): Promise<Workspace> {
  const unlessLost = async <Value>(jobs: Promise<Value>[]): Promise<Value[]> =>
    (await Promise.allSettled(jobs)).flatMap((result) => {
      if (result.status === "fulfilled") return [result.value];
      if (!(onLost && result.reason instanceof MachineLost)) throw result.reason;
      onLost(result.reason);
      return [];
    });
  const facts = steps
    .filter((step) => isPreparedBy(prepared, step))
    .flatMap(({ checks }) => checks.flatMap((check) => (check.kind === "state" ? check.facts : [])));
  const examined = await unlessLost(machines.map((machine) => examine(machine, facts, prepared[machine.name] ?? [])));

  const room = new Allowance();
  const withoutFiles = examined.map(({ machine, details }) =>
    entriesOf(machine.name, { ...details, files: new Map(), leftOut: [] }),
  );
  room.takeAll(listingOf(overlay(beside, ...withoutFiles)));
  for (const { machine } of examined) room.take(folderOf(machine.name), { type: "directory", size: LEFT_OUT_BYTES });
  const parts = examined.map(async ({ machine, changed, details }) => {
    const files = await readFiles(machine, changed, chooseFiles(machine.name, changed, room));
    return [...entriesOf(machine.name, { ...details, ...files })];
  });
  return new Map((await unlessLost(parts)).flat());
}
