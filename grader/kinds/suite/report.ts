import { type Text, t } from "../../../common/language/message.js";
import { MAX_READ_BYTES } from "../../../common/workspace/workspace.js";
import type { Remote } from "../../sandbox/remote.js";
import type { TestResult } from "./results.js";

export const REPORT_PATH = "/run/lab-report";

/** JUnit XML or TAP. The parsers load late, since most exercises have no suite. */
export async function resultsOf(report: string): Promise<TestResult[]> {
  const text = report.trim();
  return text.startsWith("<") ? (await import("./junit.js")).readJunit(text) : (await import("./tap.js")).readTap(text);
}

/** $REPORT is a file, or a folder of them. `problem` completes "The tests". */
export async function readReport(runner: Remote): Promise<{ results: TestResult[]; problem?: Text }> {
  const top = (await runner.read([REPORT_PATH])).get(REPORT_PATH);
  const inside = top?.type === "directory" ? top.names.filter((name) => /\.(xml|tap)$/.test(name)) : undefined;
  const results: TestResult[][] = [];
  let room = MAX_READ_BYTES;
  for (const path of inside?.map((name) => `${REPORT_PATH}/${name}`) ?? [REPORT_PATH]) {
    const file = inside ? (await runner.read([path])).get(path) : top;
    if (file?.type === "missing") continue;
    room -= file?.type === "file" ? file.text.length : Number.POSITIVE_INFINITY;
    if (file?.type !== "file" || room < 0)
      return {
        results: [],
        problem: t("wrote a report that is over {megabytes} MB, or is no file", { megabytes: MAX_READ_BYTES >> 20 }),
      };
    const read = await resultsOf(file.text).catch(() => undefined);
    if (!read) return { results: [], problem: t("wrote a report that is cut short or damaged") };
    // Tests without names have the same numbers in each file.
    results.push(
      read.map((each) => (/^#\d+$/.test(each.name) ? { ...each, id: `${results.length} ${each.id}` } : each)),
    );
  }
  return {
    results: results.flat(),
    problem: results.flat().length === 0 ? t("ended without reporting any result") : undefined,
  };
}
