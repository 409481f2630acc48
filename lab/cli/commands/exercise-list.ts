import { languagesOf } from "../../../grader/exercise/lessons.js";
import { bundledExercises, findExercise } from "../../pods/exercises.js";
import { table } from "../../terminal/table.js";
import { printJson } from "../../terminal/terminal.js";
import type { ListOptions } from "../options.js";
import { hostTerminal } from "../terminal.js";

export async function run({ format }: ListOptions): Promise<void> {
  const exercises = bundledExercises()
    .map(findExercise)
    .map((exercise) => ({
      name: exercise.name,
      title: exercise.title,
      steps: exercise.steps.length,
      languages: languagesOf(exercise),
    }));
  if (format === "json") return printJson(hostTerminal, { exercises });
  const rows = exercises.map(({ name, title, steps, languages }) => [name, String(steps), languages.join(" "), title]);
  hostTerminal.out(table([["NAME", "STEPS", "LANGUAGES", "TITLE"], ...rows]));
}
