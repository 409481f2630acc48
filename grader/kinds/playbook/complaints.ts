// What a service or a checker printed about its configuration, and the file and line that it names.
import { oneLine, shorten, significantLines } from "../../../common/text.js";

export interface Complaint {
  text: string;
  path?: string;
  line?: number;
}

const MAX_LINES = 200;
const MAX_LENGTH = 400;
const JOURNAL_PREFIX = /^\w{3} [ \d]\d \d\d:\d\d:\d\d (?:\S+ )?[^\s:]+: /;
const MANAGER = / systemd\[1\]: /;
const SUCCESS = / systemd\[1\]: (Started|Reloaded) /;
/** A time and process numbers, which differ from run to run. */
const STAMPS = /^\d{4}\/\d\d\/\d\d [\d:]{8} |(?<=\]) +(\d+#\d+:|\(\d+\) :)( \*\d+)?/g;
const HARMLESS = /\[(notice|warn|warning|info)\]|\bdeprecated\b/i;
const FAILING = /error|fail|emerg|alert|fatal|cannot|could not|invalid|\bbad\b|unknown|denied|missing/i;
const PATH = /(?<![\w/:.])\/[\w.@+/-]*[\w@+-]/g;
const LINE_AFTER = /^(?::|["']?[:,]? \(?line )(\d+)/;
const LINE_BEFORE = /\bline (\d+)\b[^/]*$/;

/** What a service has printed since it last started or reloaded well, from `journalctl --unit`. */
export function printedInJournal(journal: string): string {
  const periods: string[][] = [[]];
  for (const line of significantLines(journal)) {
    if (SUCCESS.test(line)) periods.push([]);
    else if (!MANAGER.test(line) && !line.startsWith("-- ")) periods.at(-1)?.push(line.replace(JOURNAL_PREFIX, ""));
  }
  // A simple service counts as started at once, and may have failed before that is noted.
  return (periods.slice(-2).findLast((lines) => lines.length > 0) ?? []).join("\n");
}

export const withoutStamps = (line: string): string => oneLine(line).replace(STAMPS, "");

function placesIn(text: string): Omit<Complaint, "text">[] {
  return [...text.matchAll(PATH)].map(({ 0: path, index }) => {
    const line = LINE_AFTER.exec(text.slice(index + path.length)) ?? LINE_BEFORE.exec(text.slice(0, index));
    return { path, line: Number(line?.[1]) || undefined };
  });
}

/** The most telling come first: those with a line, then other errors, and then the last thing that was printed. */
export function complaintsIn(printed: string): Complaint[] {
  const all = significantLines(printed)
    .slice(-MAX_LINES)
    .map((line) => withoutStamps(shorten(line, 2 * MAX_LENGTH)))
    .filter(Boolean);
  const lines = all.filter((line) => !HARMLESS.test(line));
  const complaints = lines.flatMap((line, at): Complaint[] => {
    // Apache gives its reason on the next line, and Python on the last.
    const reason = line.startsWith('File "') ? lines.at(-1) : line.endsWith(":") && lines[at + 1];
    const text = shorten(reason ? `${line} ${reason}` : line, MAX_LENGTH);
    const places = placesIn(line);
    return places.length > 0 ? places.map((place) => ({ text, ...place })) : [{ text }];
  });
  return [
    ...complaints.filter(({ line }) => line),
    ...complaints.filter(({ line, text }) => !line && FAILING.test(text)),
    ...complaints.slice(-1).filter(({ line, text }) => !line && !FAILING.test(text)),
  ];
}
