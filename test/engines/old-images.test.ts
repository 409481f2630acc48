// The embedded engine's dockerd, but a second one, so that no other test's images are in reach.
import { beforeAll } from "vitest";
import { startHost } from "./support/host.js";
import { describeOldImages } from "./support/old-images.js";

beforeAll(async () => {
  const host = await startHost();
  process.env.DOCKER_HOST = `unix://${host.folder}/docker.sock`;
  await host.ok(
    "root",
    `setsid dockerd -H unix:///run/docker.sock -H ${process.env.DOCKER_HOST} >dockerd.log 2>&1 &
     timeout 100 sh -c 'until docker info >/dev/null 2>&1; do sleep 0.2; done' || { tail dockerd.log; exit 1; }`,
  );
  return () => host.stop("pid=$(cat /run/docker.pid) && kill $pid && tail --pid $pid -f /dev/null");
});

describeOldImages({ name: "docker" });
