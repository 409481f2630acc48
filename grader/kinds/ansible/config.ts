import { posix } from "node:path";
import leven from "leven";
import { z } from "zod";
import { significantLines } from "../../../common/text.js";
import {
  type Assertion,
  type CheckContext,
  checkFields,
  defineKind,
  type Finding,
  Mistake,
  requireFinished,
} from "../check.js";
import { textOf } from "../data.js";
import { whyUnreadable } from "../file-expectation.js";
import { eventsOf } from "./events.js";
import { printedError, runProbe, SET_UP } from "./run.js";

const configCheck = z
  .strictObject({
    kind: z.literal("config"),
    ...checkFields,
    setting: z.string().describe("The name that `ansible-config dump` shows."),
    key: z.string().describe("Its key under [defaults]."),
    paths: z.array(z.string()).min(1).describe("The effective value must include one of these."),
  })
  .describe("A path setting that ansible.cfg must put into effect.");

function diagnose(context: CheckContext, text: string, key: string): Pick<Finding, "message" | "line"> {
  if ((context.workspace.get(".")?.mode ?? 0) & 0o002) {
    return {
      message: `Ansible ignores ansible.cfg, because anyone may write to its folder. Run \`chmod o-w ${context.root}\`.`,
    };
  }
  let section = "";
  let nearest: Pick<Finding, "message" | "line"> | undefined;
  for (const [index, content] of significantLines(text).entries()) {
    section = /^\[(.*)\]/.exec(content)?.[1] ?? section;
    const written = /^\s*([\w-]{1,60})\s*[=:]/.exec(content)?.[1]?.toLowerCase();
    const line = index + 1;
    if (written === key && section === "defaults")
      return { message: `${key} in ansible.cfg points to the wrong place.`, line };
    if (written === key)
      nearest = { message: `${key} stands under [${section}], and Ansible reads it only under [defaults].`, line };
    else if (written && leven(written, key) <= 2) {
      nearest ??= {
        message: `Ansible ignores the key ${written} in ansible.cfg. The setting is spelled ${key}.`,
        line,
      };
    }
  }
  return nearest ?? { message: `ansible.cfg does not set ${key} under [defaults].` };
}

function assertions(check: z.infer<typeof configCheck>): Assertion[] {
  return [
    {
      title: `ansible.cfg sets ${check.key}`,
      async verify(context) {
        const blame = { file: "ansible.cfg", breaks: [SET_UP] };
        const saved = context.saved("ansible.cfg");
        if (saved.type !== "file") {
          throw new Mistake({ ...blame, suspects: [SET_UP], message: `ansible.cfg ${whyUnreadable(saved)}.` });
        }
        const run = await runProbe(context, await context.fresh(), { name: "setting", input: { name: check.setting } });
        requireFinished(run, "Reading ansible.cfg", blame);
        const [setting] = eventsOf(run, "setting");
        if (!setting) throw new Mistake({ ...blame, ...printedError(context, run) });
        const effective = [setting.value].flat().map((path) => posix.resolve(context.root, textOf(path)));
        const accepted = check.paths.map((path) => posix.resolve(context.root, path));
        if (effective.some((path) => accepted.includes(path))) return;
        throw new Mistake({
          ...blame,
          ...diagnose(context, saved.text, check.key),
          input: `ansible-config dump | grep ${check.setting}`,
          expected: accepted[0],
          actual: effective.join(", "),
          suspects: setting.configFile ? [] : [SET_UP],
        });
      },
    },
  ];
}

export const configKind = defineKind(configCheck, assertions);
