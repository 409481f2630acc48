import { languagesOf } from "../../../grader/exercise/lessons.js";
import { bundledExercises, findExercise } from "../../exercises/find.js";
import { table } from "../../terminal/table.js";
import type { Cli } from "../cli.js";

export async function run(cli: Cli): Promise<void> {
  const exercises = bundledExercises()
    .map(findExercise)
    .map((exercise) => ({
      name: exercise.name,
      title: exercise.title,
      steps: exercise.steps.length,
      languages: languagesOf(exercise),
    }));
  if (cli.isJson) return cli.json({ exercises });
  const rows = exercises.map(({ name, title, steps, languages }) => [name, String(steps), languages.join(" "), title]);
  cli.terminal.out(table([["NAME", "STEPS", "LANGUAGES", "TITLE"], ...rows]));
}
