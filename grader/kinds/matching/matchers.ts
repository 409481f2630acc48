import { matchData } from "../data.js";
import { textFault } from "../expectation.js";
import { type Timed, testPattern, within } from "./deadline.js";

/** All that can take more than linear time over a learner's text: an author's patterns, and the YAML parser. */
const MATCHERS = { textFault, matchData, testPattern };
export type Matchers = typeof MATCHERS;

export interface Job {
  name: keyof Matchers;
  args: unknown[];
  limitMs: number;
}

export function runJob({ name, args, limitMs }: Job): Timed<unknown> {
  return within(limitMs, () => Reflect.apply(MATCHERS[name], undefined, args));
}
