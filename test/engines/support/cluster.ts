// A throwaway cluster for the tests, with a kubeconfig that has the shipped Role and no more.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { parse, stringify } from "yaml";
import { machineImagesOf, POD_IMAGE, saveImages } from "./images.js";
import { MACHINE_EXERCISE } from "./machine-conformance.js";

/** None is used twice. */
const VOLUMES = 100;
const NAMESPACE = "lab";

/** The cluster has no provisioner. */
function volumeIn(folder, index) {
  const path = join(folder, `volume-${index}`);
  mkdirSync(path);
  const nodeAffinity = {
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: "kubernetes.io/hostname", operator: "Exists" }] }] },
  };
  const spec = { capacity: { storage: "10Gi" }, accessModes: ["ReadWriteOnce"], local: { path }, nodeAffinity };
  return { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: `volume-${index}` }, spec };
}

export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "lab-k8s-"));
  const cluster = (...args) =>
    execa("bash", ["scripts/test-cluster.sh", args[0], join(folder, "cluster"), ...args.slice(1)]);
  const stop = async () => {
    await cluster("down");
    rmSync(folder, { recursive: true, force: true });
  };
  const images = [POD_IMAGE, "lab-server:local", ...(await machineImagesOf(MACHINE_EXERCISE))];
  const admin = (await cluster("up", await saveImages(images, join(folder, "images.tar")))).stdout;
  const kubectl = (args, options = {}) =>
    execa(
      "kubectl",
      ["--kubeconfig", admin, "--cache-dir", join(folder, "cache"), "--namespace", NAMESPACE, ...args],
      options,
    );
  try {
    const items = Array.from({ length: VOLUMES }, (_, index) => volumeIn(folder, index));
    await kubectl(["create", "--filename", "-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });
    await kubectl(["create", "namespace", NAMESPACE]);
    await kubectl(["apply", "--filename", "deploy/access.yaml"]);
    const config = parse(readFileSync(admin, "utf8"));
    config.users[0].user = { token: (await kubectl(["create", "token", "lab", "--duration", "2h"])).stdout };
    config.contexts[0].context.namespace = NAMESPACE;
    writeFileSync(join(folder, "kubeconfig"), stringify(config), { mode: 0o600 });
    return { kubeconfig: join(folder, "kubeconfig"), kubectl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
