import stringWidth from "string-width";

export interface Span {
  text: string;
  style(text: string): string;
}

// Japanese breaks between any two characters, but not ahead of closing marks or after opening ones.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const CLOSING = "。、）」』？！：・ーっゃゅょッャュョ";
const OPENING = "（「『";
const WORD = new RegExp(
  `\\n|[${OPENING}]*(?:[${UNSPACED}]|[^\\s${UNSPACED}${OPENING}]+)[${CLOSING}]*[^\\S\\n]*|[^]`,
  "gu",
);

/** Where each line starts and ends in `text`. A word that is wider than a line is left whole. */
function lineRanges(text: string, width: number): [number, number][] {
  const ranges: [number, number][] = [];
  let start = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const overflows = index > start && stringWidth(text.slice(start, index + word.trimEnd().length)) > width;
    if (word !== "\n" && (!overflows || word.trim() === "")) continue;
    ranges.push([start, start + text.slice(start, index).trimEnd().length]);
    start = word === "\n" ? index + 1 : index;
  }
  return [...ranges, [start, Math.max(text.trimEnd().length, start)]];
}

/** Wraps by display width first and styles afterwards, so that no style runs over a line end. */
export function wrapSpans(spans: Span[], width: number): string[] {
  return lineRanges(spans.map(({ text }) => text).join(""), width).map(([start, end]) => {
    let offset = 0;
    const parts = spans.map(({ text, style }) => {
      const part = text.slice(Math.max(start - offset, 0), Math.max(end - offset, 0));
      offset += text.length;
      return part && style(part);
    });
    return parts.join("");
  });
}
