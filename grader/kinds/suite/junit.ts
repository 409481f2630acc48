import { XMLParser } from "fast-xml-parser";
import { nameless, type TestResult } from "./results.js";

/** One key is the tag, with the children as its value. */
type Element = Record<string, unknown> & { ":@"?: Record<string, string>; "#text"?: string };

const NOT_RUN = /^(notrun|disabled|skipped)$/;

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  trimValues: false,
  // For numeric references, in which runners write line ends.
  htmlEntities: true,
});

const childrenOf = (element: Element): Element[] => Object.values(element).find(Array.isArray) ?? [];
const textOf = (element: Element): string =>
  childrenOf(element)
    .map((child) => child["#text"] ?? "")
    .join("");

function resultOf(testcase: Element, groups: string[], number: number): TestResult {
  const name = testcase[":@"]?.name || nameless(number);
  const { classname = "", status = "", result = "" } = testcase[":@"] ?? {};
  const children = childrenOf(testcase);
  const failure = children.find((child) => "failure" in child || "error" in child);
  const skip = children.find((child) => "skipped" in child);
  const reason = failure ?? skip;
  return {
    id: JSON.stringify([...groups, classname, name]),
    name,
    status: failure ? "failed" : skip || NOT_RUN.test(status) || NOT_RUN.test(result) ? "skipped" : "passed",
    output: reason ? (textOf(reason).trim() ? textOf(reason) : (reason[":@"]?.message ?? "")) : "",
  };
}

function resultsIn(elements: Element[], groups: string[]): TestResult[] {
  let count = 0;
  return elements.flatMap((element) => {
    if ("testcase" in element) return [resultOf(element, groups, ++count)];
    return resultsIn(childrenOf(element), "testsuite" in element ? [...groups, element[":@"]?.name ?? ""] : groups);
  });
}

/** Throws unless it is whole, since a test whose failure was cut off would read as passed. */
export function readJunit(xml: string): TestResult[] {
  return resultsIn(parser.parse(xml, true), []);
}
