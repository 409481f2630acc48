import { counted } from "../../../common/text.js";
import type { Overview } from "../../server/http/api.js";

export type Learner = Overview["learners"][number];

export type Person = Pick<Learner, "id" | "name">;

export const labelOf = ({ id, name }: Person): string => (name && name !== id ? `${name} (${id})` : id);

const { compare } = new Intl.Collator("en", { usage: "search", sensitivity: "base" });

/** Each word, in any order, whatever its case and accents. */
export function matches(person: Person & { email: string }, search: string): boolean {
  const letters = [...`${labelOf(person)} ${person.email}`.normalize()];
  const isIn = (word: string): boolean =>
    // One letter may be typed as two, as ß is.
    letters.some((_, start) =>
      [0, 1].some((less) => compare(letters.slice(start, start + [...word].length - less).join(""), word) === 0),
    );
  return search
    .normalize()
    .split(/[\s,]+/)
    .filter(Boolean)
    .every(isIn);
}

export const hasStarted = ({ pod }: Learner): boolean => pod !== "not started";

export const countOf = (count: number): string => counted(count, "learner");

export const GROUPS = {
  Everyone: () => true,
  "With a failure": ({ steps }) => steps.some(({ status }) => status === "fail"),
  // After a reset or a restore no step may have a verdict, though earlier work has earned points.
  "Not begun": ({ steps, points, latePenalty }) =>
    points + latePenalty === 0 && steps.every((step) => step.status === "todo" && step.points === 0),
  "Changed since its grade": ({ changedAt }) => changedAt !== undefined,
  Revoked: ({ revoked }) => revoked,
  Finished: ({ current }) => current === undefined,
  "Pod not running": ({ pod }) => pod !== "running",
} satisfies Record<string, (learner: Learner) => boolean>;

const waitingSince = (learner: Learner): number =>
  learner.current === undefined || !hasStarted(learner) ? Number.MAX_SAFE_INTEGER : Date.parse(learner.since);

export const ORDERS = {
  "Roster order": () => 0,
  "Fewest points": (left, right) => left.points - right.points,
  "Longest on a step": (left, right) => waitingSince(left) - waitingSince(right),
} satisfies Record<string, (left: Learner, right: Learner) => number>;
