import { comment } from "../../course/adjust.js";
import { actorOf, chosenAssignment, openClass } from "../app.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli, name: string, text: string): Promise<void> {
  const { id } = openClass(cli).named(name);
  comment(chosenAssignment(cli), id, text, actorOf(cli));
  cli.print(text.trim() ? `${id} sees it on their page, and with \`lab course\`.` : "The comment is gone.");
}
