// The network of one pod or sandbox and its machines. The host has no address on it, and nothing is routed.
import { randomInt } from "node:crypto";
import type Docker from "dockerode";
import pRetry from "p-retry";
import { messageOf } from "../../../common/errors.js";
import { dial, type Endpoint } from "./client.js";
import { ignoring } from "./errors.js";

// The engines' own pools end at about 30 networks. 198.19.0.0/17 is set aside for test networks.
const SUBNETS = 2048;
const SUBNET_SIZE = 16;
const OWNER_HOST = 2;

export interface MachineNetwork {
  name: string;
  /** The pod's or sandbox's own address. */
  owner: string;
  /** The addresses that machines may have, in order. */
  others: string[];
}

function networkIn(name: string, subnet: string): MachineNetwork {
  const [, prefix, first] = /^(.+)\.(\d+)\//.exec(subnet) ?? [];
  const [owner = "", ...others] = Array.from(
    { length: SUBNET_SIZE - 1 - OWNER_HOST },
    (_, index) => `${prefix}.${Number(first) + OWNER_HOST + index}`,
  );
  return { name, owner, others };
}

/** Podman's Docker-like API always adds a name server, and for its sake an address for the host. */
function createOnPodman(docker: Docker, name: string, subnet: string, labels: object): Promise<unknown> {
  const options = { name, labels, internal: true, dns_enabled: false, subnets: [{ subnet }] };
  const modem: typeof docker.modem = Object.create(docker.modem, { version: { value: "v4.0.0" } });
  return dial(modem, { path: "/libpod/networks/create", method: "POST", options });
}

export function createNetwork(
  { docker, podman }: Endpoint,
  name: string,
  labels: Record<string, string> = {},
): Promise<MachineNetwork> {
  const attempt = async (): Promise<MachineNetwork> => {
    const start = randomInt(SUBNETS) * SUBNET_SIZE;
    const subnet = `198.19.${start >> 8}.${start & 255}/28`;
    if (podman) await createOnPodman(docker, name, subnet, labels);
    else
      await docker.createNetwork({
        Name: name,
        CheckDuplicate: true,
        Internal: true,
        Labels: labels,
        IPAM: { Driver: "default", Config: [{ Subnet: subnet }] },
        Options: { "com.docker.network.bridge.inhibit_ipv4": "true" },
      });
    return networkIn(name, subnet);
  };
  return pRetry(attempt, {
    retries: 50,
    minTimeout: 0,
    shouldRetry: ({ error }) => /overlap|subnet .* is already used/i.test(messageOf(error)),
  });
}

export async function provideNetwork(endpoint: Endpoint, name: string): Promise<MachineNetwork> {
  const found = await endpoint.docker.getNetwork(name).inspect().catch(ignoring(404));
  return found ? networkIn(name, found.IPAM?.Config?.[0]?.Subnet ?? "") : createNetwork(endpoint, name);
}

/** Docker can miscount a network's endpoints and then refuse to remove it. An empty one is harmless, and is left. */
export async function removeNetwork(docker: Docker, name: string): Promise<void> {
  const network = docker.getNetwork(name);
  try {
    await network.remove().catch(ignoring(404));
  } catch (error) {
    ignoring(403)(error);
    const found = await network.inspect().catch(ignoring(404));
    if (Object.keys(found?.Containers ?? {}).length > 0) throw error;
  }
}

// Even the network "none" takes Docker half of a start to set up. Without it a container has its loopback still.
export const OFFLINE: Docker.ContainerCreateOptions = { NetworkDisabled: true, HostConfig: { NetworkMode: "none" } };

export const endpointAt = (address: string): Docker.EndpointSettings => ({ IPAMConfig: { IPv4Address: address } });

/** The options of a container that is on this network alone. */
export function onlyOn(
  { podman }: Endpoint,
  { name }: MachineNetwork,
  address: string,
): Required<Pick<Docker.ContainerCreateOptions, "HostConfig" | "NetworkingConfig">> {
  return {
    HostConfig: {
      NetworkMode: name,
      // Docker before 26 would pass queries on to the host's name servers.
      Dns: ["127.0.0.1"],
      // The host has a link-local IPv6 address on every bridge. Docker turns IPv6 off by itself.
      ...(podman && { Sysctls: { "net.ipv6.conf.eth0.disable_ipv6": "1" } }),
    },
    NetworkingConfig: { EndpointsConfig: { [name]: endpointAt(address) } },
  };
}
