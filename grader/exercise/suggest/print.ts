// A suggestion as YAML, indented to stand under a step's `checks`.
import { Document, isScalar, Scalar, visit } from "yaml";
import { oneLine } from "../../../common/text.js";
import { isTemplate } from "../template.js";
import type { Placed } from "./merge.js";
import type { Suggestion } from "./suggest.js";

const INDENT = " ".repeat(6);
const MAX_LINE_LENGTH = 110;
const MAX_NAMED_FILES = 10;

function linesOf(fact: Placed): string[] {
  const written = (isFlow: boolean): string => {
    const document = new Document(fact, { flow: isFlow });
    visit(document, {
      Seq(_, list) {
        list.flow = isFlow || JSON.stringify(list).length < MAX_LINE_LENGTH - 20;
      },
      Value(_, node) {
        if (isScalar(node) && isTemplate(String(node.value))) node.type = Scalar.QUOTE_DOUBLE;
      },
    });
    return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
  };
  const flow = `{ ${written(true).slice(1, -1)} }`;
  const lines = flow.length <= MAX_LINE_LENGTH ? [flow] : written(false).split("\n");
  return lines.map((line, index) => `    ${index === 0 ? "-" : " "} ${line}`);
}

function checkOf(facts: Placed[], comment: string, keys: string[] = []): string[] {
  return facts.length > 0 ? [`# ${comment}`, "- kind: state", ...keys, "  facts:", ...facts.flatMap(linesOf)] : [];
}

export function suggestionText({ step, title, facts, unchecked }: Suggestion): string {
  const factsWith = (afterReboot: boolean): Placed[] =>
    facts.filter((each) => each.afterReboot === afterReboot).map(({ fact }) => fact);
  const more = unchecked.length > MAX_NAMED_FILES ? `, and ${unchecked.length - MAX_NAMED_FILES} more` : "";
  const named = unchecked.slice(0, MAX_NAMED_FILES).map(oneLine).join(", ");
  const lines = [
    `# Step ${step}: ${oneLine(title)}`,
    ...checkOf(factsWith(true), "These fail before the solution, and hold after it and after a reboot.", [
      "  afterReboot: true",
    ]),
    ...checkOf(factsWith(false), "These fail before the solution and hold after it, but not after a reboot."),
    ...(facts.length === 0
      ? ["# No fact was found that tells the machines apart. A `run` fact can ask for anything."]
      : []),
    ...(unchecked.length > 0 ? [`# Also changed, with no fact to show it: ${named}${more}`] : []),
  ];
  return lines.map((line) => `${INDENT}${line}\n`).join("");
}
