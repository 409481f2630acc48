import { createHash } from "node:crypto";

const PLACEHOLDER = /<<(?:([A-Za-z]\w*)|(?:\w+:)?(\d+)\.\.(\d+))>>/g;
const WHOLE_RANGE = /^<<(?:\w+:)?\d+\.\.\d+>>$/;

export const hasPlaceholder = (text: string): boolean => text.search(PLACEHOLDER) >= 0;

function draw(seed: string, name: string): Buffer {
  return createHash("sha256").update(`${seed}\0${name}`).digest();
}

/** Six lower-case letters that depend only on the seed and the name. */
export function wordFor(seed: string, name: string): string {
  const bytes = [...draw(seed, name).subarray(0, 6)];
  return bytes
    .map((byte, index) => (index % 2 ? "aeiou".charAt(byte % 5) : "bcdfghjklmnprstvwxz".charAt(byte % 19)))
    .join("");
}

function fillText(text: string, seed: string): string {
  return text.replace(PLACEHOLDER, (whole, name: string | undefined, low: string, high: string) => {
    if (name === undefined)
      return String(Number(low) + (draw(seed, whole).readUInt32BE() % (Number(high) - Number(low) + 1)));
    const word = wordFor(seed, name.toLowerCase());
    return name === name.toUpperCase() ? word.toUpperCase() : word;
  });
}

/** Replaces `<<name>>` with a word, `<<NAME>>` with it in capitals, and `<<1..9>>` with a number. */
export function fillPlaceholders<Value>(value: Value, seed: string): Value {
  const fill = (item: unknown): unknown => {
    if (typeof item === "string") return WHOLE_RANGE.test(item) ? Number(fillText(item, seed)) : fillText(item, seed);
    if (Array.isArray(item)) return item.map(fill);
    if (item === null || typeof item !== "object") return item;
    return Object.fromEntries(Object.entries(item).map(([key, inner]) => [fillText(key, seed), fill(inner)]));
  };
  return fill(value) as Value;
}
