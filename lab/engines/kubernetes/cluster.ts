import { existsSync } from "node:fs";
import { request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { homedir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  CoreV1Api,
  createConfiguration,
  KubeConfig,
  NetworkingV1Api,
  type RequestContext,
  ResponseContext,
  SelfDecodingBody,
  ServerConfiguration,
  wrapHttpLibrary,
} from "@kubernetes/client-node";
import { messageOf, SystemError } from "../../../common/errors.js";
import { logCalls } from "../call-log.js";

export interface Cluster {
  config: KubeConfig;
  core: CoreV1Api;
  networking: NetworkingV1Api;
  namespace: string;
  /** When a pod last waited in vain for a node. */
  waitedInVainAt?: number;
  /** Ends the sandboxes that this process only keeps warm. */
  makeRoom?: () => void;
}

export const SILENCE_LIMIT_MS = 30_000;

export const silence = (): Error =>
  Object.assign(new Error(`no answer in ${SILENCE_LIMIT_MS / 1000} seconds`), { code: "ETIMEDOUT" });

function send(context: RequestContext): Promise<ResponseContext> {
  const url = new URL(context.getUrl());
  const options = {
    method: context.getHttpMethod(),
    headers: { ...context.getHeaders(), "User-Agent": "lab" },
    agent: context.getAgent(),
    timeout: SILENCE_LIMIT_MS,
  };
  return new Promise((resolve, reject) => {
    const request = (url.protocol === "http:" ? plainRequest : secureRequest)(url, options, (response) => {
      const headers = response.headers as Record<string, string>;
      buffer(response).then(
        (body) =>
          resolve(new ResponseContext(response.statusCode ?? 0, headers, new SelfDecodingBody(Promise.resolve(body)))),
        reject,
      );
    });
    request.on("error", reject).on("timeout", () => request.destroy(silence()));
    request.end(context.getBody());
  });
}

/** The library's own, node-fetch 2, never returns from an answer that is cut short of its Content-Length. */
export const transport = wrapHttpLibrary({ send });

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
  const client = createConfiguration({
    baseServer: new ServerConfiguration(config.getCurrentCluster()?.server ?? "", {}),
    authMethods: { default: config },
    httpApi: transport,
  });
  return {
    config,
    core: new CoreV1Api(client),
    networking: new NetworkingV1Api(client),
    namespace: namespace ?? config.getContextObject(config.getCurrentContext())?.namespace ?? "default",
  };
}
