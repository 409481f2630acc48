import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { hasPostQuantumKeyExchange } from "#lab/server/gateway/gateway.js";
import { podlessClass } from "#support/podless-class.js";

/** The algorithms in the server's first packet (RFC 4253, section 7.1), which anyone can ask for. */
async function offerOf(port: number): Promise<{ keyExchange: string[]; compression: string[] }> {
  const received = await text(connect(port, "127.0.0.1").end("SSH-2.0-test\r\n").setEncoding("latin1"));
  const packet = Buffer.from(received.slice(received.indexOf("\n") + 1), "latin1");
  // After the packet's length, the padding's length, the type and the cookie.
  let offset = 4 + 1 + 1 + 16;
  const lists = Array.from({ length: 8 }, () => {
    const start = offset + 4;
    offset = start + packet.readUInt32BE(offset);
    return packet.toString("ascii", start, offset).split(",");
  });
  return { keyExchange: lists[0] ?? [], compression: [...new Set(lists.slice(6).flat())] };
}

test("compression is offered only for after the login", async () => {
  const { port } = await podlessClass();
  expect((await offerOf(port)).compression).toEqual(["none", "zlib@openssh.com"]);
});

test("the gateway says that it has a post-quantum key exchange only if it offers one", async () => {
  const { port } = await podlessClass();
  const { keyExchange } = await offerOf(port);
  expect(hasPostQuantumKeyExchange()).toBe(keyExchange.includes("mlkem768x25519-sha256"));
});
