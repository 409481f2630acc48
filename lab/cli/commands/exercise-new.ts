import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../../common/errors.js";
import { shellWord } from "../../../common/shell-word.js";
import { exerciseJsonSchema } from "../../../grader/exercise/json-schema.js";
import { PACKAGE_ROOT } from "../../installation.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, folder: string, { template }: { template: string }): Promise<void> {
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).length === 0)) {
    throw new InputError(`${folder} already exists.`, "Name a new folder, or an empty one.");
  }
  const words = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z][a-z0-9]*/g) ?? ["exercise"];
  const name = words.join("-").slice(0, 31);
  cpSync(join(PACKAGE_ROOT, "templates", template), folder, { recursive: true });
  const file = join(folder, "exercise.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^name: .*/m, `name: "${name}"`));
  writeFileSync(join(folder, "exercise.schema.json"), exerciseJsonSchema());
  // A bare name could be taken for a bundled exercise.
  const path = shellWord(isAbsolute(folder) || folder.startsWith(".") ? folder : `./${folder}`);
  cli.terminal.out(`${file} holds a small working exercise, named ${name}.

Prove it:  lab exercise verify ${path}
Try it:    lab up ${path} --pod ${name} --port 2223
`);
}
