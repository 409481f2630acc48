import type { RosterEntry } from "../../model/person.js";

/**
 * Whoever joined keeps their id, and so their pods, points and login, and also what they gave that the roster lacks.
 * `names` has, for each entry, all in its row that could be an id.
 */
export function keepingJoined(
  entries: RosterEntry[],
  names: string[][],
  { joined = [], enrolled = [] }: { joined?: RosterEntry[]; enrolled?: string[] },
  note: (text: string) => void,
): RosterEntry[] {
  const byId = new Map(joined.map((person) => [person.id.toLowerCase(), person]));
  const listedIds = new Set(entries.map((entry) => entry.id.toLowerCase()));
  const known = new Set(enrolled.map((id) => id.toLowerCase()));
  const unclaimed = new Map([...byId].filter(([id]) => !listedIds.has(id)));
  return entries.map((entry, index) => {
    const id = entry.id.toLowerCase();
    const aliased = known.has(id)
      ? undefined
      : names[index]?.map((name) => unclaimed.get(name.toLowerCase())).find(Boolean);
    const person = byId.get(id) ?? aliased;
    if (!person) return entry;
    if (unclaimed.delete(person.id.toLowerCase())) note(`${entry.id} joined as ${person.id}, and keeps that id.`);
    const { name, email, section } = entry;
    return {
      ...entry,
      id: person.id,
      name: name || person.name,
      email: email || person.email,
      section: section || person.section,
      // So that the roster's id finds them too.
      username: entry.username || (person === byId.get(id) ? "" : entry.id),
    };
  });
}
