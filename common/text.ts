import { stripVTControlCharacters } from "node:util";

export function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** The lines that count: line ends, colours, trailing spaces and trailing blank lines do not. */
export function significantLines(text: string): string[] {
  const plain = stripVTControlCharacters(text.replace(/^\uFEFF/, "")).trimEnd();
  return plain === "" ? [] : plain.split(/\r*\n|\r/).map((line) => line.trimEnd());
}

/** Spells out control characters, so that a user's text cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]|\p{Cs}/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function shorten(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}

export function listed(items: readonly (string | number)[]): string {
  const words = items.map(String);
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
