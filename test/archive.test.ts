import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { execa } from "execa";
import fc from "fast-check";
import { pack } from "tar-stream";
import { expect, test } from "vitest";
import { BrokenArchive, readTar, writeTar } from "../dist/common/workspace/archive.js";
import { readSubmission } from "../dist/common/workspace/disk.js";
import { OverLimit } from "../dist/common/workspace/limits.js";
import { digestOf, fileEntry, lookUp, overlay } from "../dist/common/workspace/workspace.js";
import { frames } from "../dist/lab/engines/docker/streams.js";
import { scratchFolder } from "./support/lab.js";

const SEEDED = { seed: 1, numRuns: 60 };
const folder = scratchFolder();
const name = fc.stringMatching(/^[a-z é日本_-]{1,40}$/);
const workspaces = fc
  .array(
    fc.tuple(
      fc.array(name, { minLength: 1, maxLength: 4 }),
      fc.uint8Array({ maxLength: 1500 }),
      fc.integer({ min: 1, max: 0o777 }),
    ),
    { maxLength: 6 },
  )
  .map((files) =>
    overlay(new Map(files.map(([parts, data, mode]) => [`${parts.join("/")}.x`, fileEntry(Buffer.from(data), mode)]))),
  );

function tarOf(...headers) {
  const tar = pack();
  for (const header of headers) tar.entry(header, "");
  tar.finalize();
  return Readable.from(tar, { objectMode: false });
}

test("a workspace survives the round trip through tar", async () => {
  await fc.assert(
    fc.asyncProperty(workspaces, async (workspace) => {
      expect(digestOf(await readTar(writeTar(workspace)))).toBe(digestOf(workspace));
    }),
    SEEDED,
  );
});

test("a tar that is cut anywhere is refused", async () => {
  await fc.assert(
    fc.asyncProperty(workspaces, fc.nat(), async (workspace, cut) => {
      const bytes = await buffer(writeTar(workspace));
      await expect(readTar(Readable.from([bytes.subarray(0, cut % (bytes.length - 1024))]))).rejects.toThrow(
        BrokenArchive,
      );
    }),
    SEEDED,
  );
});

test("entries that lead outside are refused", async () => {
  await expect(readTar(tarOf({ name: "../evil" }))).rejects.toThrow("../evil points outside");
  await expect(readTar(tarOf({ name: "/etc/passwd" }))).rejects.toThrow("points outside");
  await expect(
    readTar(tarOf({ name: "etc", type: "symlink", linkname: "/etc" }, { name: "etc/passwd" })),
  ).rejects.toThrow("under a link");
  await expect(readTar(tarOf({ name: `${"a/".repeat(70)}b` }))).rejects.toThrow(OverLimit);
});

test("a folder, its contents packed, and the folder itself packed all read alike", async () => {
  const script =
    "mkdir -p demo/out; echo hi > demo/out/a; ln demo/out/a demo/b; ln -s out/a demo/c; tar czf in.tgz -C demo .; tar czf around.tgz demo";
  await execa("sh", ["-ec", script], { cwd: folder });
  const read = await Promise.all(
    ["demo", "in.tgz", "around.tgz"].map((path) => readSubmission(`${folder}/${path}`, "/root/demo")),
  );
  expect(new Set(read.map(digestOf)).size).toBe(1);
  expect(lookUp(read[2], "/root/demo", "c")).toMatchObject({ type: "file", text: "hi\n" });
});

test("Docker's frames come apart the same however the bytes arrive", async () => {
  const framed = fc.array(fc.tuple(fc.constantFrom(1, 2), fc.uint8Array({ maxLength: 30 })));
  await fc.assert(
    fc.asyncProperty(framed, fc.integer({ min: 1, max: 20 }), async (parts, size) => {
      const bytes = Buffer.concat(
        parts.flatMap(([stream, data]) => [Buffer.from([stream, 0, 0, 0, 0, 0, 0, data.length]), data]),
      );
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      const found = [];
      for await (const { stream, data } of frames(chunks)) found.push(...[...data].map((byte) => [stream, byte]));
      expect(found).toEqual(parts.flatMap(([stream, data]) => [...data].map((byte) => [stream, byte])));
    }),
    SEEDED,
  );
});
