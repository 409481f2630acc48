import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CoreV1Api, KubeConfig, NetworkingV1Api } from "@kubernetes/client-node";
import pRetry, { type RetryContext } from "p-retry";
import { codeOf, messageOf, SystemError } from "../../../common/errors.js";
import { logCalls } from "../call-log.js";

const BACKOFF = { retries: 6, minTimeout: 100, randomize: true };
const MAX_RETRY_AFTER_MS = 30_000;
const PASSING_STATUSES = [429, 500, 502, 503, 504];
const PASSING_CODES = ["ECONNRESET", "ECONNREFUSED", "EPIPE", "ETIMEDOUT"];

/** The API server's own answer, or a failure to reach it. */
export class ClusterError extends SystemError {
  readonly reason: string;
  readonly status?: number;

  constructor(purpose: string, cause: unknown) {
    const [reason, status] = [reasonOf(cause), statusOf(cause)];
    const denied =
      status === 403 && !reason.includes("quota")
        ? "Grant the Role in deploy/access.yaml in this namespace."
        : undefined;
    const fix = reason.includes("quota")
      ? "Raise the namespace's ResourceQuota."
      : "Check the cluster with kubectl, under the same context.";
    super(
      `Kubernetes could not ${purpose}: ${reason}`,
      denied ?? (status === 401 ? "Log in to the cluster again." : fix),
      { cause },
    );
    this.reason = reason;
    this.status = status;
  }
}

function statusOf(error: unknown): number | undefined {
  const code = (error as { code?: unknown }).code;
  return typeof code === "number" ? code : undefined;
}

function reasonOf(error: unknown): string {
  try {
    return JSON.parse((error as { body: string }).body).message;
  } catch {
    return messageOf(error);
  }
}

/** Also waits for as long as the server asks, which comes on top of the backoff. */
async function shouldRetry({ error }: RetryContext): Promise<boolean> {
  if (!PASSING_STATUSES.includes(statusOf(error) ?? 0) && !PASSING_CODES.includes(codeOf(error) ?? "")) return false;
  const askedSeconds = Number((error as { headers?: Record<string, string> }).headers?.["retry-after"]);
  if (askedSeconds > 0) await sleep(Math.min(1000 * askedSeconds, MAX_RETRY_AFTER_MS));
  return true;
}

/** Makes a call, and makes it again after throttling or a dropped connection. `purpose` completes "could not". */
export function call<Result>(purpose: string, request: () => Promise<Result>): Promise<Result> {
  return pRetry(request, { ...BACKOFF, shouldRetry }).catch((error) => {
    throw new ClusterError(purpose, error);
  });
}

/** For `.catch`: treats this HTTP status as "nothing to do". */
export function ignoring(status: number): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof ClusterError && error.status === status)) throw error;
    return undefined;
  };
}

export interface Cluster {
  config: KubeConfig;
  core: CoreV1Api;
  networking: NetworkingV1Api;
  namespace: string;
}

function loadConfig(): KubeConfig {
  const fix = "Set KUBECONFIG to your cluster's file, or choose a context with `kubectl config use-context`.";
  // With none of these, the library would guess at a server on localhost.
  if (!process.env.KUBECONFIG && !process.env.KUBERNETES_SERVICE_HOST && !existsSync(join(homedir(), ".kube/config"))) {
    throw new SystemError("There is no kubeconfig, and lab is not running in a cluster.", fix);
  }
  const config = new KubeConfig();
  try {
    config.loadFromDefault();
  } catch (error) {
    throw new SystemError(`The kubeconfig cannot be read: ${messageOf(error)}.`, fix, { cause: error });
  }
  if (!config.getCurrentCluster()) throw new SystemError("The kubeconfig has no current context.", fix);
  return config;
}

export function openCluster(namespace: string | undefined): Cluster {
  logCalls();
  const config = loadConfig();
  return {
    config,
    core: config.makeApiClient(CoreV1Api),
    networking: config.makeApiClient(NetworkingV1Api),
    namespace: namespace ?? config.getContextObject(config.getCurrentContext())?.namespace ?? "default",
  };
}
