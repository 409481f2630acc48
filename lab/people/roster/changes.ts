import { InputError } from "../../../common/errors.js";
import type { Progress } from "../../../common/progress.js";
import { shellWord } from "../../../common/shell-word.js";
import type { Member } from "../../model/course.js";
import { DETAILS, type RosterEntry } from "../../model/person.js";
import { sharesSectionWith } from "../sections.js";
import type { Roster } from "./roster.js";
import { quoted } from "./table.js";

export interface ChangedEntry extends RosterEntry {
  /** The old value of each detail that differs. */
  was: Partial<RosterEntry>;
}

export interface RosterChanges {
  added: RosterEntry[];
  /** They had been removed. */
  returning: ChangedEntry[];
  changed: ChangedEntry[];
  unchanged: string[];
  /** Members whom the roster does not list. They stay. */
  absent: string[];
}

export function changesBetween(records: Member[], roster: RosterEntry[]): RosterChanges {
  const unlisted = new Map(records.map((record) => [record.id, record]));
  const byFoldedId = new Map(records.map((record) => [record.id.toLowerCase(), record]));
  const changes: Omit<RosterChanges, "absent"> = { added: [], returning: [], changed: [], unchanged: [] };
  for (const entry of roster) {
    const record = byFoldedId.get(entry.id.toLowerCase());
    if (!record) {
      changes.added.push(entry);
      continue;
    }
    const { id, removedAt } = record;
    unlisted.delete(id);
    const differing = DETAILS.filter((detail) => record[detail] !== entry[detail]);
    const changed = { ...entry, id, was: Object.fromEntries(differing.map((detail) => [detail, record[detail]])) };
    if (removedAt) changes.returning.push(changed);
    else if (differing.length > 0) changes.changed.push(changed);
    else changes.unchanged.push(id);
  }
  const absent = [...unlisted.values()].filter(({ removedAt, role }) => !removedAt && role !== "previewer");
  return { ...changes, absent: absent.map(({ id }) => id) };
}

/** What gives a person away under another id. A spreadsheet may have dropped the id's leading zeros. */
function traitsOf({ id, username, email }: RosterEntry): string[] {
  return [id.replace(/^0+(?=\d+$)/, ""), username, email.includes("@") ? email : ""]
    .filter(Boolean)
    .map((trait) => trait.toLowerCase());
}

/** One second id may be a correction. Where a roster has only new ids for known people, it would double the class. */
export function warnOfSecondIds(records: Member[], changes: RosterChanges, progress: Progress): void {
  const absent = new Set(changes.absent);
  const idsByTrait = new Map(
    records.filter(({ id }) => absent.has(id)).flatMap((record) => traitsOf(record).map((trait) => [trait, record.id])),
  );
  const findings = changes.added.flatMap((entry) => {
    const oldId = traitsOf(entry)
      .map((trait) => idsByTrait.get(trait))
      .find(Boolean);
    return oldId ? [`${entry.id} seems to be in the class already, as ${oldId}.`] : [];
  });
  if (findings.length > 1 && changes.changed.length + changes.unchanged.length === 0)
    throw new InputError(
      `This roster gives ${findings.length} learners a second id. ${findings[0]}`,
      "Name the column of the old ids with `--column id=HEADER`, or first take the old ones out with `lab class remove`.",
    );
  for (const finding of findings) progress.step(`${finding} A new id gets a new pod, and no points.`);
}

/** A file with no column for them, such as a gradebook, must neither demote a TA nor show them every section. */
export function keepingTas(records: Member[], { learners, columns }: Roster): RosterEntry[] {
  const tas = new Map(records.filter(({ role }) => role === "ta").map((ta) => [ta.id.toLowerCase(), ta]));
  return learners.map((entry) => {
    const ta = tas.get(entry.id.toLowerCase());
    if (!ta) return entry;
    const role = columns.includes("role") || ta.removedAt ? entry.role : ta.role;
    return { ...entry, role, section: columns.includes("section") ? entry.section : ta.section };
  });
}

export function noteRoles(records: Member[], { added, returning, changed }: RosterChanges, progress: Progress): void {
  for (const { id, role } of changed.filter(({ was }) => was.role))
    progress.step(
      `${id} becomes a ${role === "ta" ? "TA, and leaves the gradebook" : "learner"}. Their old links end, and \`lab class admit ${shellWord(id)}\` prints a new one.`,
    );
  const entries = [...records.filter(({ removedAt }) => !removedAt), ...added, ...returning, ...changed];
  const people = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
  const sections = people.map(({ section }) => section);
  for (const { id, section } of people.filter(({ role, section }) => role === "ta" && section)) {
    const isShared = sharesSectionWith(section, sections);
    if (!people.some((each) => each.role === "learner" && isShared(each.section)))
      progress.step(`The TA ${id} has no learners of their own, since nobody is in the section ${quoted(section)}.`);
  }
}
