import { randomInt } from "node:crypto";
import { createServer } from "node:net";

// Below the ports that the system hands out by itself, and apart from those of the other workers.
const RANGE = 1000;
const first = 20_000 + RANGE * (Number(process.env.VITEST_POOL_ID) % 12);
let count = randomInt(RANGE);

export function freePort(): Promise<number> {
  const port = first + (++count % RANGE);
  return new Promise((done) => {
    const server = createServer().on("error", () => done(freePort()));
    server.listen(port, "127.0.0.1", () => server.close(() => done(port)));
  });
}
