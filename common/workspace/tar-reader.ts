import { BLOCK_BYTES, decodeHeader, type Header, paddingAfter } from "./tar-header.js";

export const END_MARK = Buffer.alloc(2 * BLOCK_BYTES);
const EMPTY_BLOCK = Buffer.alloc(BLOCK_BYTES);
const MAX_EXTENSION_BYTES = 1 << 20;
const CUT_SHORT = "it ends too early";

/** Takes a stream's bytes in pieces of a chosen size. */
class Cursor {
  position = 0;
  private chunk: Buffer = Buffer.alloc(0);
  private used = 0;

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  async hasMore(): Promise<boolean> {
    while (this.used === this.chunk.length) {
      const { done, value } = await this.chunks.next();
      if (done) return false;
      [this.chunk, this.used] = [value, 0];
    }
    return true;
  }

  async *until(end: number): AsyncIterable<Buffer> {
    while (this.position < end) yield await this.piece(end);
  }

  async skipTo(end: number): Promise<void> {
    while (this.position < end) await this.piece(end);
  }

  async read(size: number): Promise<Buffer> {
    const end = this.position + size;
    if (this.used + size <= this.chunk.length) return this.piece(end);
    const pieces: Buffer[] = [];
    while (this.position < end) pieces.push(await this.piece(end));
    return Buffer.concat(pieces);
  }

  private async piece(end: number): Promise<Buffer> {
    if (this.used === this.chunk.length && !(await this.hasMore())) throw new Error(CUT_SHORT);
    const piece = this.chunk.subarray(this.used, this.used + end - this.position);
    this.used += piece.length;
    this.position += piece.length;
    return piece;
  }
}

/** Reads to the very end of the source, where gzip has its checksum. Content that is left unread is skipped. */
export async function* tarEntries(source: AsyncIterable<Buffer>): AsyncIterable<[Header, AsyncIterable<Buffer>]> {
  const cursor = new Cursor(source[Symbol.asyncIterator]());
  let extended: Partial<Header> = {};
  let lastEntryEnd = 0;
  while (await cursor.hasMore()) {
    const block = await cursor.read(BLOCK_BYTES);
    if (block.equals(EMPTY_BLOCK)) continue;
    const header = decodeHeader(block, extended);
    const contentEnd = cursor.position + header.size;
    if ("extension" in header) {
      if (header.size > MAX_EXTENSION_BYTES) throw new Error("a header is too large");
      Object.assign(extended, header.extension(await cursor.read(header.size)));
    } else {
      extended = {};
      yield [header, cursor.until(contentEnd)];
    }
    lastEntryEnd = contentEnd + paddingAfter(header.size);
    await cursor.skipTo(lastEntryEnd);
  }
  if (cursor.position - lastEntryEnd < END_MARK.length) throw new Error(CUT_SHORT);
}
