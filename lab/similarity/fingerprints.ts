import { type Language, type Token, tokensOf } from "./tokens.js";

/** How many tokens in a row make one fingerprint. */
export const RUN = 6;

/** `prints[i]` stands for the tokens from i on, and `lines[i]` is the line of token i. */
interface Strand {
  prints: Int32Array;
  lines: Int32Array;
}

/** Prose is kept apart, so that a new comment does not break up the code around it. */
export interface Fingerprints {
  code: Strand;
  prose: Strand;
}

export const isProse = (print: number): boolean => (print & 1) === 1;

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOf(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

function strandOf(tokens: Token[], proseBit: 0 | 1): Strand {
  const hashes = tokens.map(({ text }) => hashOf(text));
  const prints = new Int32Array(Math.max(tokens.length - RUN + 1, 0)).map((_, start) => {
    let print = 1;
    for (let at = start; at < start + RUN; at++) {
      const hash = hashes[at] as number;
      // A name counts by where in the run it first appears: `a = a + b` is `x = x + y`, but not `x = y + y`.
      print = mix(print, tokens[at]?.kind === "name" ? hashes.indexOf(hash, start) - start : hash);
    }
    return (print & ~1) | proseBit;
  });
  return { prints, lines: Int32Array.from(tokens, ({ line }) => line) };
}

export function fingerprintsOf(source: string, language: Language): Fingerprints {
  const tokens = tokensOf(source, language);
  const [code, prose] = [tokens.filter(({ kind }) => kind !== "prose"), tokens.filter(({ kind }) => kind === "prose")];
  return { code: strandOf(code, 0), prose: strandOf(prose, 1) };
}

export function printsIn(files: Fingerprints[]): Set<number> {
  const prints = new Set<number>();
  for (const { code, prose } of files)
    for (const strand of [code, prose]) for (const each of strand.prints) prints.add(each);
  return prints;
}
