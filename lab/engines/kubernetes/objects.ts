import type { V1Container, V1NetworkPolicy, V1PersistentVolumeClaim, V1Pod, V1PodSpec } from "@kubernetes/client-node";
import { RUNNER_COMMAND, WRITABLE_FOLDERS } from "../../../grader/sandbox/sandbox.js";
import { CAPABILITIES, POD_LIMITS, SANDBOX_FOLDER_MEGABYTES } from "../engine.js";

export const CONTAINER = "lab";
export const POLICY = "lab-deny-all";
export const MANAGED = "app.kubernetes.io/managed-by=lab";
export const ROLE_LABEL = "app.kubernetes.io/component";
export const SPEC_ANNOTATION = "lab/pod";
const LABELS = { "app.kubernetes.io/managed-by": "lab" };
/** Ends a sandbox or a reader whose owner has crashed. */
const DEADLINE_SECONDS = 900;

/** A stopped pod is only its volume claim, which therefore remembers how to start it. */
export interface StoredSpec {
  image: string;
  root: string;
  port?: number;
}

export const denyAll: V1NetworkPolicy = {
  metadata: { name: POLICY, labels: LABELS },
  spec: { podSelector: { matchLabels: LABELS }, policyTypes: ["Ingress", "Egress"] },
};

export function volumeClaimFor(
  name: string,
  spec: StoredSpec,
  storageClassName: string | undefined,
): V1PersistentVolumeClaim {
  return {
    metadata: { name, labels: LABELS, annotations: { [SPEC_ANNOTATION]: JSON.stringify(spec) } },
    spec: { accessModes: ["ReadWriteOnce"], storageClassName, resources: { requests: { storage: "2Gi" } } },
  };
}

function confined(
  name: string,
  role: string,
  container: Partial<V1Container>,
  spec: Partial<V1PodSpec>,
  requests = { cpu: "20m", memory: "64Mi" },
): V1Pod {
  const securityContext = {
    allowPrivilegeEscalation: false,
    capabilities: { drop: ["ALL"], add: CAPABILITIES },
    ...container.securityContext,
  };
  const resources = {
    requests: { ...requests, "ephemeral-storage": "16Mi" },
    limits: { cpu: String(POD_LIMITS.cpus), memory: `${POD_LIMITS.memoryBytes >> 20}Mi`, "ephemeral-storage": "1Gi" },
  };
  return {
    metadata: { name, labels: { ...LABELS, [ROLE_LABEL]: role } },
    spec: {
      hostname: "lab",
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      terminationGracePeriodSeconds: 1,
      securityContext: { seccompProfile: { type: "RuntimeDefault" } },
      containers: [{ name: CONTAINER, imagePullPolicy: "IfNotPresent", ...container, securityContext, resources }],
      ...spec,
    },
  };
}

function withWorkspace(volumeClaim: string, { image, root }: StoredSpec): [Partial<V1Container>, Partial<V1PodSpec>] {
  // A subfolder, since a volume's own top may hold lost+found.
  const volumeMounts = [{ name: "workspace", mountPath: root, subPath: "workspace" }];
  return [
    { image, volumeMounts, env: [{ name: "LAB_WORKSPACE", value: root }] },
    { volumes: [{ name: "workspace", persistentVolumeClaim: { claimName: volumeClaim } }] },
  ];
}

export function learnerPod(id: string, stored: StoredSpec): V1Pod {
  return confined(id, "pod", ...withWorkspace(id, stored));
}

/** Reaches a workspace without the learner's pod. A volume can be mounted twice only on one node. */
export function readerPod(name: string, id: string, stored: StoredSpec, nodeName: string | undefined): V1Pod {
  const [container, spec] = withWorkspace(id, stored);
  const command = ["sh", "-c", 'trap exit TERM; sleep "$0" & wait', String(DEADLINE_SECONDS)];
  return confined(
    name,
    "reader",
    { ...container, command },
    { ...spec, nodeName, restartPolicy: "Never", activeDeadlineSeconds: DEADLINE_SECONDS },
  );
}

export function sandboxPod(name: string, image: string): V1Pod {
  const volumeMounts = WRITABLE_FOLDERS.map((mountPath, index) => ({ name: `scratch-${index}`, mountPath }));
  const spread = {
    maxSkew: 1,
    topologyKey: "kubernetes.io/hostname",
    whenUnsatisfiable: "ScheduleAnyway",
    labelSelector: { matchLabels: { [ROLE_LABEL]: "sandbox" } },
  };
  return confined(
    name,
    "sandbox",
    {
      image,
      command: RUNNER_COMMAND,
      stdin: true,
      stdinOnce: true,
      volumeMounts,
      securityContext: { readOnlyRootFilesystem: true },
    },
    {
      restartPolicy: "Never",
      activeDeadlineSeconds: DEADLINE_SECONDS,
      topologySpreadConstraints: [spread],
      volumes: volumeMounts.map(({ name }) => ({
        name,
        emptyDir: { medium: "Memory", sizeLimit: `${SANDBOX_FOLDER_MEGABYTES}Mi` },
      })),
    },
    { cpu: "500m", memory: "256Mi" },
  );
}
