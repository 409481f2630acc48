// Which of a class's people an LMS's users are. No database is here.
import { createHash } from "node:crypto";
import type { RosterEntry } from "../model/person.js";
import { folded } from "../people/newcomers.js";
import type { Person } from "./claims.js";

const HASH_LENGTH = 10;

/** For someone whose LMS gives nothing better. */
export const opaqueId = (issuer: string, subject: string): string =>
  `lms-${createHash("sha256").update(`${issuer} ${subject}`).digest("hex").slice(0, HASH_LENGTH)}`;

interface Trait {
  of(person: Person): string;
  in(record: RosterEntry): string[];
  /** Of a user and a record that share it. */
  rulesOut?(person: Person, record: RosterEntry): boolean;
}

/** The surest first. */
const TRAITS: Trait[] = [
  { of: ({ email }) => email, in: ({ id, email, username }) => [id, email, username] },
  { of: ({ username }) => username, in: ({ id, username }) => [id, username] },
  {
    of: ({ sisId }) => sisId,
    in: ({ id, sisId }) => [id, sisId],
    // A Moodle user may edit their own ID number.
    rulesOut: ({ email }, record) =>
      record.role === "ta" || Boolean(email && record.email && email !== folded(record.email)),
  },
];

function grouped<Item>(items: Iterable<Item>, keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const key of new Set(keysOf(item).filter(Boolean).map(folded)))
      groups.set(key, [...(groups.get(key) ?? []), item]);
  return groups;
}

/** By subject. Where one detail leads two users to a record, or a user to two records, it matches nobody. */
export function match<Entry extends RosterEntry>(people: Person[], records: Entry[]): Map<string, Entry> {
  const [matches, free] = [new Map<string, Entry>(), new Set(records)];
  for (const trait of TRAITS) {
    const byValue = grouped(free, trait.in);
    const candidatesOf = (person: Person): Entry[] =>
      byValue.get(folded(trait.of(person)))?.filter((record) => !trait.rulesOut?.(person, record)) ?? [];
    const unmatched = people.filter(({ subject }) => !matches.has(subject));
    for (const [person, ...rivals] of grouped(unmatched, (each) => candidatesOf(each).map(({ id }) => id)).values()) {
      const [record, ...namesakes] = person ? candidatesOf(person) : [];
      if (!person || !record || rivals.length + namesakes.length > 0) continue;
      matches.set(person.subject, record);
      free.delete(record);
    }
  }
  return matches;
}
