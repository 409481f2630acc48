import type { Overview } from "../../http/api.js";

export type Learner = Overview["learners"][number];

export const labelOf = ({ id, name }: Learner): string => (name && name !== id ? `${name} (${id})` : id);

export const countOf = (count: number): string => `${count} ${count === 1 ? "learner" : "learners"}`;

export const GROUPS = {
  Everyone: () => true,
  "With a failure": ({ steps }) => steps.some(({ status }) => status === "fail"),
  "Not begun": ({ steps }) => steps.every(({ status }) => status === "todo"),
  Finished: ({ current }) => current === undefined,
  "Pod not running": ({ pod }) => pod !== "running",
} satisfies Record<string, (learner: Learner) => boolean>;

const waitingSince = ({ current, since }: Learner): number =>
  current === undefined ? Number.MAX_SAFE_INTEGER : Date.parse(since);

export const ORDERS = {
  "Roster order": () => 0,
  "Fewest points": (left, right) => left.points - right.points,
  "Longest on a step": (left, right) => waitingSince(left) - waitingSince(right),
} satisfies Record<string, (left: Learner, right: Learner) => number>;
