import { failureOf, grade, loadExercise } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { exerciseWith } from "./exercises.js";
import { workspaceOf } from "./workspaces.js";

const packages = ["python3-pytest", "bats", "nodejs"];

/** One step of 12 points with these checks, in an image that has pytest, bats and Node. */
export function programExercise(checks, files, { partial = true } = {}) {
  const work = Object.keys(files).flatMap((path) => /^solution\/1\/(.*)/.exec(path)?.[1] ?? []);
  const steps = [
    {
      points: 12,
      partial,
      work,
      checks: checks.map((check) => ({ title: "It works", tests: work.slice(0, 1), ...check })),
    },
  ];
  const lessons = { "lessons/en/1.md": work.join(" "), "hints/en.yaml": "1: [one, two]" };
  const folder = exerciseWith({ packages, steps }, { ...lessons, ...files });
  const exercise = loadExercise(folder);
  const solutionCache = new Map();
  const graded = async (given, more = {}) => {
    const options = { exercise, workspace: workspaceOf(given), sandboxes: 1, solutionCache, ...more };
    const report = await grade({ ...options, openSandbox: await sandboxesFor(exercise) });
    const [step] = report.steps;
    return { report, ...failureOf(step), status: step.status, points: step.points };
  };
  const solution = Object.fromEntries(work.map((path) => [path, files[`solution/1/${path}`]]));
  return { folder, graded, solution };
}
