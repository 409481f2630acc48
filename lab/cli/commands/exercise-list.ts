import { languagesOf } from "../../../grader/exercise/lessons.js";
import { bundledExercises, findExercise } from "../../exercises/find.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import type { Host } from "../host.js";
import type { ListOptions } from "../options.js";

export async function run(host: Host, { format }: ListOptions): Promise<void> {
  const exercises = bundledExercises()
    .map(findExercise)
    .map((exercise) => ({
      name: exercise.name,
      title: exercise.title,
      steps: exercise.steps.length,
      languages: languagesOf(exercise),
    }));
  if (format === "json") return printJson(host.terminal, { exercises });
  const rows = exercises.map(({ name, title, steps, languages }) => [name, String(steps), languages.join(" "), title]);
  host.terminal.out(table([["NAME", "STEPS", "LANGUAGES", "TITLE"], ...rows]));
}
