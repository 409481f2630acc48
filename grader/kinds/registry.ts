import { z } from "zod";
import { configKind } from "./ansible/config.js";
import { inventoryKind } from "./ansible/inventory.js";
import { moduleKind } from "./ansible/module.js";
import { pingKind } from "./ansible/ping.js";
import { pluginKind } from "./ansible/plugin.js";
import { replayKind } from "./ansible/replay.js";
import type { Assertion } from "./check.js";
import { commandKind } from "./command.js";
import { fileKind } from "./file.js";
import { scriptKind } from "./script.js";

const KINDS = [
  fileKind,
  commandKind,
  scriptKind,
  configKind,
  inventoryKind,
  pingKind,
  pluginKind,
  moduleKind,
  replayKind,
];
type Kind = (typeof KINDS)[number];

export const checkSchema = z.discriminatedUnion(
  "kind",
  KINDS.map(({ schema }) => schema) as [Kind["schema"], ...Kind["schema"][]],
);
export type Check = z.infer<typeof checkSchema>;

export function assertionsOf(check: Check): Assertion[] {
  const kind = KINDS.find(({ schema }) => schema.shape.kind.value === check.kind) as Kind;
  const assertions = (kind.assertions as (check: Check) => Assertion[])(check);
  return assertions.map((each, index) => (index === 0 && check.title ? { ...each, title: check.title } : each));
}
