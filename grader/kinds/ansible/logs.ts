import { significantLines } from "../../../common/text.js";

interface RecapRow {
  host: string;
  counts: Record<string, number>;
  line: number;
  text: string;
}

/** The hosts of a saved playbook log's last recap; undefined if it has none. */
export function lastRecap(log: string): RecapRow[] | undefined {
  const lines = significantLines(log);
  const start = lines.findLastIndex((line) => /(^|[\s<])PLAY RECAP\b/.test(line));
  if (start < 0) return undefined;
  return lines.flatMap((text, index) => {
    const at = index > start ? text.indexOf(" : ok=") : -1;
    if (at < 0) return [];
    const pairs = [...text.slice(at).matchAll(/ (\w+)=(\d+)/g)].map(([, name, count]) => [name, Number(count)]);
    const host = text.slice(0, at).trim().split(" ").at(-1) ?? "";
    return [{ host, counts: Object.fromEntries(pairs), line: index + 1, text: text.replace(/\s+/g, " ") }];
  });
}

/** Each host's last answer in the saved output of an ad-hoc command. */
export function adHocAnswers(log: string): Map<string, { status: string; text: string }> {
  const answers = new Map<string, { status: string; text: string }>();
  let current = { status: "", text: "" };
  for (const line of significantLines(log)) {
    const [, host, status] = /^(\S+) \| ([A-Z]+)/.exec(line) ?? [];
    if (host && status) {
      current = { status, text: "" };
      answers.set(host, current);
    }
    current.text += `${line}\n`;
  }
  return answers;
}
