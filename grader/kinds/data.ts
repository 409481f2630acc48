import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { listed, shorten } from "../../common/text.js";
import { testPattern } from "./matching/deadline.js";

export interface DataFault {
  /** Such as `spec.port`; empty for the whole value. */
  path: string;
  expected: string;
  actual: string;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function show(value: unknown): string {
  return value === undefined ? "nothing" : JSON.stringify(value);
}

/** `String` would throw on a learner's mapping that has a key named toString. */
export function textOf(value: unknown): string {
  return typeof value === "object" ? show(value) : String(value);
}

const fits = (pattern: unknown, value: unknown): boolean => matchData(pattern, value) === undefined;

/** The first pattern for which no item is left, when each takes the first free item that fits it. */
function firstUnmatched(patterns: unknown[], items: unknown[], inOrder: boolean): unknown {
  let free = items;
  return patterns.find((pattern) => {
    const at = free.findIndex((item) => fits(pattern, item));
    free = inOrder ? free.slice(at + 1) : free.toSpliced(at, 1);
    return at < 0;
  });
}

const LIST_WITH = "a list with ";

function listFault(patterns: unknown[], value: unknown, inOrder: boolean): string | undefined {
  const missing = firstUnmatched(patterns, Array.isArray(value) ? value : [], inOrder);
  if (missing === undefined) return Array.isArray(value) ? undefined : "a list";
  return `${LIST_WITH}${describePattern(missing)}${inOrder ? " in its place" : ""}`;
}

export const regularExpression = z.string().refine((text) => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}, "write a valid regular expression");

function operator<Operand>(
  operand: z.ZodType<Operand>,
  mismatch: (operand: Operand, value: unknown) => string | false | undefined,
) {
  return { operand, mismatch: mismatch as (operand: unknown, value: unknown) => string | false | undefined };
}

const patterns = z.array(z.unknown());

/** Each gives what is expected, if the value does not fit. */
const OPERATORS: Record<string, ReturnType<typeof operator<unknown>>> = {
  $exactly: operator(z.unknown(), (operand, value) => !isDeepStrictEqual(operand, value) && show(operand)),
  $present: operator(
    z.boolean(),
    (operand, value) => operand !== (value !== undefined) && (operand ? "a value" : "nothing"),
  ),
  $matches: operator(
    regularExpression,
    (operand, value) => !(typeof value === "string" && testPattern(operand, value)) && `text like /${operand}/`,
  ),
  $oneOf: operator(
    patterns,
    (operand, value) => !operand.some((each) => fits(each, value)) && operand.map(describePattern).join(" or "),
  ),
  $not: operator(z.unknown(), (operand, value) => fits(operand, value) && `anything but ${describePattern(operand)}`),
  $includes: operator(patterns, (operand, value) => listFault(operand, value, false)),
  $inOrder: operator(patterns, (operand, value) => listFault(operand, value, true)),
  $length: operator(
    z.int(),
    (operand, value) => !(Array.isArray(value) && value.length === operand) && `a list of ${operand}`,
  ),
  $each: operator(
    z.unknown(),
    (operand, value) =>
      !(Array.isArray(value) && value.every((item) => fits(operand, item))) &&
      `a list of only ${describePattern(operand)}`,
  ),
};

function describePattern(pattern: unknown): string {
  return isRecord(pattern) && pattern.$present === false ? "nothing" : show(pattern);
}

function misuseIn(pattern: unknown): string | undefined {
  if (typeof pattern !== "object" || pattern === null) return undefined;
  for (const [key, inner] of Object.entries(pattern)) {
    if (key.startsWith("$") && !OPERATORS[key])
      return `${key} is no operator; choose from ${listed(Object.keys(OPERATORS))}`;
    if (OPERATORS[key]?.operand.safeParse(inner).success === false) return `give ${key} a value of the right kind`;
    const misuse = key === "$exactly" ? undefined : misuseIn(inner);
    if (misuse) return misuse;
  }
  return undefined;
}

export const dataPattern = z.json().refine((pattern) => !misuseIn(pattern), { error: ({ input }) => misuseIn(input) });

/** An object must have the pattern's keys and may have more. A list must match item by item. Call it through `match`. */
export function matchData(pattern: unknown, value: unknown, path = ""): DataFault | undefined {
  const fault = (expected = show(pattern)): DataFault => ({ path, expected, actual: show(value) });
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) return fault();
    const inner = pattern.map((item, index) => matchData(item, value[index], `${path}[${index}]`)).find(Boolean);
    return inner && (pattern.some(isRecord) ? inner : fault());
  }
  if (!isRecord(pattern)) return isDeepStrictEqual(pattern, value) ? undefined : fault();
  const faults = Object.entries(pattern).map(([key, item]) => {
    if (key.startsWith("$")) {
      const expected = OPERATORS[key]?.mismatch(item, value);
      return expected ? fault(expected) : undefined;
    }
    if (!isRecord(value)) return fault();
    return matchData(item, Object.hasOwn(value, key) ? value[key] : undefined, path ? `${path}.${key}` : key);
  });
  return faults.length === 0 && !isRecord(value) ? fault() : faults.find(Boolean);
}

export function describeFault({ path, expected, actual }: DataFault): string {
  if (expected.startsWith(LIST_WITH) && actual.startsWith("[")) {
    return `has no entry${path && ` in ${path}`} like ${shorten(expected.slice(LIST_WITH.length), 160)}`;
  }
  const found = actual === "nothing" ? `has no ${path || "value"}` : `has ${path && `${path}: `}${shorten(actual, 80)}`;
  return `${found} where ${shorten(expected, 120)} is expected`;
}
