import { once } from "node:events";
import { type Duplex, PassThrough, type Readable } from "node:stream";

const HEADER_BYTES = 8;
const STDERR = 2;

/** Cuts Docker's multiplexed output into pieces by stream, without holding any back. */
export async function* frames(source: AsyncIterable<Buffer>): AsyncIterable<{ stream: number; data: Buffer }> {
  let header: Buffer = Buffer.alloc(0);
  let [stream, remaining] = [0, 0];
  for await (let chunk of source) {
    while (chunk.length > 0) {
      const piece = chunk.subarray(0, remaining || HEADER_BYTES - header.length);
      chunk = chunk.subarray(piece.length);
      if (remaining > 0) {
        remaining -= piece.length;
        yield { stream, data: piece };
        continue;
      }
      header = Buffer.concat([header, piece]);
      if (header.length === HEADER_BYTES)
        [stream, remaining, header] = [header.readUInt8(0), header.readUInt32BE(4), Buffer.alloc(0)];
    }
  }
}

async function* unframed(source: AsyncIterable<Buffer>): AsyncIterable<{ stream: number; data: Buffer }> {
  for await (const data of source) yield { stream: 1, data };
}

/** Unlike dockerode's own `demuxStream`, this waits for slow readers. A broken connection just ends both. */
export function splitOutput(
  connection: Duplex,
  isTerminal: boolean,
): { stdout: Readable; stderr: Readable; ended: Promise<void> } {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  const closed = new AbortController();
  connection.on("error", () => closed.abort());
  const copy = async (): Promise<void> => {
    for await (const { stream, data } of (isTerminal ? unframed : frames)(connection)) {
      const target = stream === STDERR ? stderr : stdout;
      if (!target.write(data)) await once(target, "drain", { signal: closed.signal });
    }
  };
  const ended = copy()
    .catch(() => {})
    .finally(() => {
      stdout.end();
      stderr.end();
    });
  return { stdout, stderr, ended };
}
