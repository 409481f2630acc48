// Proved facts, each of which says one thing about one machine, as an author would write them.
import type { Candidate } from "./candidate.js";

export type Placed = Candidate & { machines: string[] };

export interface Suggested {
  fact: Placed;
  /** Whether it also holds on a copy that has been booted afresh. */
  afterReboot: boolean;
}

/** The keys that tell what a fact is about, in the order in which facts are printed: causes before their effects. */
const SUBJECTS = ["package", "user", "file", "group", "run", "service", "process", "port", "url"];
const ORDER = ["package", "group", "user", "run", "file", "service", "process", "port", "url"];

const subjectOf = (fact: Placed): string => SUBJECTS.find((key) => key in fact) ?? "";

function joinedBy(suggested: Suggested[], keyOf: (fact: Record<string, unknown>) => unknown): Suggested[] {
  const joined = new Map<string, Suggested>();
  for (const { fact, afterReboot } of suggested) {
    const key = JSON.stringify([keyOf(fact), afterReboot]);
    const known: Record<string, unknown> = joined.get(key)?.fact ?? {};
    const added = Object.entries(fact).map(([name, value]) => {
      const old = known[name];
      return [name, Array.isArray(old) ? [...new Set([...old, ...(value as string[])])] : value];
    });
    joined.set(key, { fact: { ...known, ...Object.fromEntries(added) } as Placed, afterReboot });
  }
  return [...joined.values()];
}

export function merged(suggested: Suggested[]): Suggested[] {
  const bySubject = joinedBy(suggested, (fact) => {
    const subject = subjectOf(fact as Placed);
    // Two facts about processes of one name are about two processes.
    return subject === "process" ? fact : [fact.machines, subject, fact[subject], fact.protocol];
  });
  const rankOf = ({ fact }: Suggested): number => ORDER.indexOf(subjectOf(fact));
  return joinedBy(bySubject, (fact) => ({ ...fact, machines: [] })).sort((one, other) => rankOf(one) - rankOf(other));
}
