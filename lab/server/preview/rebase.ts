// A site expects to be at `/`, and a preview has it below a prefix. This moves the addresses in its pages there.
// Isolation does not rest on it: the browser blocks an address that is missed.
// The text is hostile and the server is the whole class's, so each pattern takes linear time, as an HTML parser does not.

const MAX_REBASED_BYTES = 1 << 20;

/** What an address follows: an attribute, quoted or bare, CSS's `url(` and `@import`, or a refresh's `url=`. */
const BEFORE_ADDRESS = [
  String.raw`\b(?:href|src|action|formaction|poster)\s?=\s?["']`,
  String.raw`\s(?:href|src|action)=`,
  String.raw`\b(?:url|URL)\(\s?["']?`,
  String.raw`@import\s["']`,
  String.raw`\d;\s?(?:url|URL)=`,
].join("|");
const SRCSET = /\bsrcset="[^"]*"/g;
/** A preview opens no other window, so such a link stays in the frame. */
const OTHER_WINDOW = /\starget=(["']?)_(?:blank|top)\1/g;
/** After a byte-order mark and a doctype, which must stay first. */
const START_OF_PAGE = /^(?:\xEF\xBB\xBF)?(?:\s*<!doctype[^>]*>)?/i;

export interface Move {
  /** Where the site thinks it is. */
  origin: string;
  /** Where it is. It starts with a slash, and ends without. */
  prefix: string;
}

/** Does the same for the requests of a page's scripts. Short, since a `<meta charset>` must be in the first 1,024 bytes. */
const scriptFor = (prefix: string): string => `<script>{
const p="${prefix}",f=fetch,x=XMLHttpRequest.prototype,o=x.open,
m=u=>typeof u=="string"&&/^\\/(?!\\/)/.test(u)&&!u.startsWith(p)?p+u:u;
fetch=(u,...r)=>f(m(u),...r);
x.open=function(v,u,...r){o.call(this,v,m(u),...r)}
}</script>`;

function rebaseText(text: string, { origin, prefix }: Move): string {
  // A machine's name has no character that means something in a pattern.
  const address = new RegExp(`(${BEFORE_ADDRESS})(?:${origin}(?::80)?(?:/|(?=["')]))|/(?!/))`, "g");
  return text
    .replace(address, `$1${prefix}/`)
    .replace(SRCSET, (list) => list.replace(/([",]\s?)\/(?!\/)/g, `$1${prefix}/`))
    .replace(OTHER_WINDOW, "");
}

/** For HTML and CSS. `isPage`: the browser will show it. A body that is too large passes as it is. */
export async function* rebased(body: AsyncIterable<Buffer>, move: Move, isPage: boolean): AsyncIterable<Buffer> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    held.push(chunk);
    size += chunk.length;
    if (size > MAX_REBASED_BYTES) yield* held.splice(0);
  }
  if (size > MAX_REBASED_BYTES) return;
  // Byte for byte, whatever its encoding.
  const text = rebaseText(Buffer.concat(held).toString("latin1"), move);
  yield Buffer.from(isPage ? text.replace(START_OF_PAGE, (start) => start + scriptFor(move.prefix)) : text, "latin1");
}
