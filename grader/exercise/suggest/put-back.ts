// Turning one draw's values back into their parameters.
import { render, type Values } from "../template.js";

const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");

/** A number may touch a letter, as in `tank7`, but it may not be part of a longer number, nor a word of a longer word. */
function asWhole(value: string): string {
  const kin = (character = ""): string => (/\d/.test(character) ? "\\d" : /[a-z]/i.test(character) ? "[A-Za-z]" : "[]");
  return `(?<!${kin(value[0])})${escaped(value)}(?!${kin(value.at(-1))})`;
}

export function putBackIn(text: string, values: Values, patternOf = asWhole): string {
  const names = new Map(Object.entries(values).map(([name, value]) => [String(value), name]));
  const longestFirst = [...names.keys()].filter(Boolean).sort((one, other) => other.length - one.length);
  if (longestFirst.length === 0) return text;
  return text.replace(new RegExp(longestFirst.map(patternOf).join("|"), "g"), (value) => `<<= ${names.get(value)} >>`);
}

function mapTexts<Fact extends object>(fact: Fact, change: (text: string) => string): Fact {
  const changed = ([key, value]: [string, unknown]): [string, unknown] => {
    if (Array.isArray(value)) return [key, value.map(change)];
    if (typeof value !== "string" && key !== "port") return [key, value];
    const text = change(String(value));
    return [key, text === String(value) ? value : text];
  };
  return Object.fromEntries(Object.entries(fact).map(changed)) as Fact;
}

/** The ways to write a fact, the likeliest first. Only a run with other values can tell which is right. */
export function waysToWrite<Fact extends object>(fact: Fact, values: Values): Fact[] {
  const putBack = (patternOf: typeof asWhole): Fact => mapTexts(fact, (text) => putBackIn(text, values, patternOf));
  return [...new Map([putBack(asWhole), fact, putBack(escaped)].map((way) => [JSON.stringify(way), way])).values()];
}

export const drawnWith = <Fact extends object>(fact: Fact, values: Values): Fact =>
  mapTexts(fact, (text) => render(text, values));
