import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { encodeHeader } from "../../../common/workspace/tar-header.js";

/** Go keeps setuid, setgid and sticky in bits of its own. */
const SPECIAL_BITS = [
  [1 << 23, 0o4000],
  [1 << 22, 0o2000],
  [1 << 20, 0o1000],
] as const;

/** Podman's archive of a folder has no entry for the folder itself, and gives its mode only in a header. */
export function withTopFolder(archive: IncomingMessage): Readable {
  const stat = Buffer.from(String(archive.headers["x-docker-container-path-stat"]), "base64url").toString();
  const top: { mode: number; mtime: string } = JSON.parse(stat);
  const mode = SPECIAL_BITS.reduce((bits, [go, unix]) => (top.mode & go ? bits | unix : bits), top.mode & 0o777);
  async function* blocks(): AsyncIterable<Buffer> {
    yield encodeHeader({ name: "./", type: "directory", mode, mtime: new Date(top.mtime), size: 0, linkname: "" });
    yield* archive;
  }
  return Readable.from(blocks(), { objectMode: false });
}
