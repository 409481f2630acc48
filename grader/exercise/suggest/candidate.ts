import type { z } from "zod";
import type { factSchema } from "../../kinds/facts/schema.js";

type Unplaced<Written> = Written extends unknown ? Omit<Written, "machines"> : never;

/** A fact as an author writes it, without its machines. It says one thing, so that it is proved or dropped by itself. */
export type Candidate = Unplaced<z.input<typeof factSchema>>;

export const without = <Item>(items: Item[], others: Item[]): Item[] => items.filter((item) => !others.includes(item));
