import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { reach } from "#lab/engines/docker/client.js";
import { explaining } from "#lab/engines/docker/errors.js";
import { folderWith } from "#support/folders.js";

test("a call that gets no answer ends in an error", async () => {
  const socket = join(folderWith({}), "silent.sock");
  const server = createServer(
    ({ url }, response) => url === "/_ping" && response.setHeader("API-Version", "1.41").end(),
  );
  await once(server.listen(socket), "listening");
  onTestFinished(() => void server.close());
  const { docker } = await reach({ host: `unix://${socket}` });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const removal = docker.getContainer("stuck").remove().catch(explaining("remove it"));
  await once(server, "request");
  vi.advanceTimersByTime(5 * 60_000);
  await expect(removal).rejects.toThrow("The engine could not remove it: it stopped answering.");
});
