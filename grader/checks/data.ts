import { isDeepStrictEqual } from "node:util";
import { shorten } from "../text.js";

export interface DataFault {
  /** Such as `spec.port`; empty for the whole value. */
  path: string;
  expected: string;
  actual: string;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function show(value: unknown): string {
  return value === undefined ? "nothing" : JSON.stringify(value);
}

/** An object must have the pattern's keys and may have more. A list must match item by item. */
export function matchData(pattern: unknown, value: unknown, path = ""): DataFault | undefined {
  const fault = (): DataFault => ({ path, expected: show(pattern), actual: show(value) });
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) return fault();
    const inner = pattern.map((item, index) => matchData(item, value[index], `${path}[${index}]`)).find(Boolean);
    return inner && (pattern.some(isRecord) ? inner : fault());
  }
  if (!isRecord(pattern)) return isDeepStrictEqual(pattern, value) ? undefined : fault();
  if (!isRecord(value)) return fault();
  return Object.entries(pattern)
    .map(([key, item]) =>
      matchData(item, Object.hasOwn(value, key) ? value[key] : undefined, path ? `${path}.${key}` : key),
    )
    .find(Boolean);
}

export function describeFault({ path, expected, actual }: DataFault): string {
  const found = actual === "nothing" ? `has no ${path || "value"}` : `has ${path && `${path}: `}${shorten(actual, 80)}`;
  return `${found} where ${shorten(expected, 120)} is due`;
}
