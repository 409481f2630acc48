import { randomBytes } from "node:crypto";
import { writeTar } from "#common/workspace/archive.js";
import { fileEntry, overlay } from "#common/workspace/workspace.js";
import { build } from "#lab/engines/docker/build.js";
import { findDocker, findPodman } from "#lab/engines/docker/discovery.js";

/** Builds an image of one command, as the pod's image is built. Resolves to the lines that were printed. */
export async function trialBuild({ name }, base, command) {
  const endpoint = await (name === "podman" ? findPodman() : findDocker());
  const reference = `lab-test:${randomBytes(4).toString("hex")}`;
  const recipe = `ARG BASE_IMAGE\nFROM $BASE_IMAGE\nRUN ${command} && : ${reference}\n`;
  const context = writeTar(overlay(new Map([["Dockerfile", fileEntry(recipe)]])));
  const lines: string[] = [];
  const progress = { step() {}, detail: (line) => lines.push(line) };
  await build(endpoint, { reference, base, context, dockerfile: "Dockerfile" }, progress);
  await endpoint.docker.getImage(reference).remove();
  return lines;
}
