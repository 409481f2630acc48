import { describeEngine } from "./support/conformance.js";
import { describeMachines } from "./support/machine-conformance.js";

const { LAB_TEST_KUBECONFIG, LAB_TEST_IMAGE, LAB_TEST_PODMAN } = process.env;

describeEngine({ name: "docker" });
describeMachines({ name: "docker" });
if (LAB_TEST_PODMAN) {
  process.env.CONTAINER_HOST = LAB_TEST_PODMAN;
  describeEngine({ name: "podman" });
}
if (LAB_TEST_KUBECONFIG) {
  process.env.KUBECONFIG = LAB_TEST_KUBECONFIG;
  describeEngine({ name: "kubernetes", image: LAB_TEST_IMAGE });
}
