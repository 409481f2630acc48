// What a workspace held when, as far as the readings tell.

import { periodAt } from "./periods.js";
import { countingIn, type Period, type Reading, type Records, type Submission } from "./records.js";

/** One piece of work, from the change that made it until the next. */
export interface WorkState {
  /** The earliest time at which it is known to have existed. It counts as of then. */
  since: string;
  readings: Reading[];
  /** The last of those. */
  latest: Reading;
  /** More than one where lessons were delivered to it. */
  digests: string[];
  /** Set where lab wrote it in place of the work before. */
  by?: Reading["by"];
}

function continues({ latest }: WorkState, { by, digest, given }: Reading): boolean {
  return by ? by === "delivery" : digest === latest.digest && given.join() === latest.given.join();
}

/** That digest, and those that differ from it only by lessons that were delivered. */
export function digestsLike(states: WorkState[], digest: string): string[] {
  return [...new Set([digest, ...states.flatMap(({ digests }) => (digests.includes(digest) ? digests : []))])];
}

export function statesOf(readings: Reading[]): WorkState[] {
  const states: WorkState[] = [];
  for (const reading of readings) {
    const { at, changedAt = at, digest, by } = reading;
    let state = states.at(-1);
    if (!state || !continues(state, reading)) {
      const digests = by === "restore" ? digestsLike(states, digest) : [];
      state = { since: at, readings: [], latest: reading, digests, by };
      states.push(state);
    }
    // Whatever the kernel says, it was not there while other work was read.
    const notBefore = states.at(-2)?.latest.at ?? "";
    const since = [changedAt, notBefore].sort()[1] as string;
    if (since < state.since) state.since = since;
    if (!state.digests.includes(digest)) state.digests.push(digest);
    state.readings.push(reading);
    state.latest = reading;
  }
  return states;
}

/** Whether this was the work at a deadline, or is the work now. */
export function isLastInPeriod(states: WorkState[], index: number, periods: Period[]): boolean {
  const [state, next] = [states[index] as WorkState, states[index + 1]];
  return !next || periodAt(periods, state.since) !== periodAt(periods, next.since);
}

/** The submissions that describe the present workspace, in the order of its states. */
export function presentSubmissions(records: Records): Submission[] {
  const all = statesOf(records.readings);
  const states = all.slice(
    Math.max(
      all.findLastIndex(({ by }) => by),
      0,
    ),
  );
  const order = new Map(states.flatMap(({ digests }, index) => digests.map((digest) => [digest, index])));
  const from = states[0]?.by && states[0].by !== "restore" ? states[0].since : "";
  return countingIn(records)
    .filter(({ digest, takenAt }) => order.has(digest) && takenAt >= from)
    .sort((left, right) => (order.get(left.digest) ?? 0) - (order.get(right.digest) ?? 0));
}
