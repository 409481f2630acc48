import leven from "leven";
import { type Document, isMap, isNode, isScalar, LineCounter, type Node, parseDocument } from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../../common/errors.js";
import { listed, oneLine } from "../../common/text.js";

type Issue = z.core.$ZodIssue;

/** Of the forms that a value may take, the one it comes closest to. */
function deepest(issue: Issue): Issue {
  if (issue.code !== "invalid_union") return issue;
  const [inner] = issue.errors.flat().filter((each) => each.path.length > 0 || each.code === "unrecognized_keys");
  return inner ? deepest({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

function nodeAt(document: Document, path: PropertyKey[], key?: string): Node | undefined {
  const node = document.getIn(path, true);
  const keyNode = isMap(node)
    ? node.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key)?.key
    : undefined;
  const found = keyNode ?? node;
  return isNode(found) ? found : path.length > 0 ? nodeAt(document, path.slice(0, -1)) : undefined;
}

function explain(issue: Issue, others: Issue[], value: unknown): [cause: string, fix: string] {
  const name = String(issue.path.findLast((part) => typeof part === "string") ?? "the file");
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const lacking = others.map(({ path }) => String(path.at(-1))).find((each) => leven(each, key.toLowerCase()) <= 2);
    return [
      `the key \`${key}\` is not known here`,
      lacking ? `Did you mean \`${lacking}\`?` : "Correct its spelling or its indentation, or remove it.",
    ];
  }
  if (value === undefined && issue.path.length > 0) return [`\`${name}\` is missing`, `Add \`${name}:\` here.`];
  if (issue.code === "invalid_type") {
    const shapes: Record<string, string> = {
      string: "text (put it in quotes)",
      array: "a list",
      object: "a mapping of keys",
      record: "a mapping of keys",
    };
    return [`\`${name}\` has the wrong type`, `Write ${shapes[issue.expected] ?? `a ${issue.expected}`}.`];
  }
  const options = "options" in issue && Array.isArray(issue.options) ? issue.options : undefined;
  const fix = options ? `choose from ${listed(options.map(String))}` : issue.message;
  return [`\`${name}\` is not valid`, `${fix.charAt(0).toUpperCase()}${fix.slice(1)}.`];
}

/** Reads an author's YAML file. Any mistake is reported with its file, its line and its fix. */
export function readDocument<Schema extends z.ZodType>(file: string, text: string, schema: Schema): z.output<Schema> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
  const failure = (offset: number, cause: string, fix: string): InputError =>
    new InputError(`${file}:${lineCounter.linePos(offset).line || 1}: ${oneLine(cause)}.`, fix);
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax)
    throw failure(
      syntax.pos[0],
      syntax.message,
      "Correct the YAML: indent with spaces, and quote text that holds : # { or [.",
    );
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 2000 });
    JSON.stringify(data);
  } catch (error) {
    throw failure(0, messageOf(error), "Define each anchor before its aliases, and outside them.");
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const issues = result.error.issues.map(deepest);
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as Issue);
  const node = nodeAt(document, issue.path, issue.code === "unrecognized_keys" ? issue.keys[0] : undefined);
  const value = issue.path.reduce<unknown>(
    (inner, key) => (inner as Record<PropertyKey, unknown> | undefined)?.[key],
    data,
  );
  throw failure(node?.range?.[0] ?? 0, ...explain(issue, issues, value));
}
