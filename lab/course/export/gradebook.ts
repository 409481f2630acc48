import type { Member } from "../../model/course.js";
import type { Gradebook, GradebookRow, Mark } from "../gradebook.js";
import type { GradesFormat } from "./formats.js";
import type { Remarks } from "./grades.js";
import { canvasCsv, csvWithRemarks } from "./grades.js";

/** `members` are in the order of the gradebook's rows. `stale` is by ID+EXERCISE. */
type GradebookFormat = (gradebook: Gradebook, members: Member[], stale: Map<string, string>) => string;

function remarksOn({ marks }: GradebookRow): Remarks {
  const where = (remark: (mark: Mark) => string | false | undefined): string =>
    marks.flatMap((mark) => remark(mark) || []).join("; ");
  return {
    overridden: where(({ overridden, exercise }) => overridden && exercise),
    uncertain: where(({ uncertain, exercise }) => uncertain && exercise),
    "given steps": where(({ given, exercise }) => given && `${exercise} ${given.join(" ")}`),
  };
}

export const GRADEBOOK_FORMATS: Record<GradesFormat, GradebookFormat> = {
  csv: ({ exercises, learners }) =>
    csvWithRemarks(learners.map(remarksOn), [
      ["id", "name", ...exercises.map(({ name }) => name), "total"],
      ...learners.map(({ id, name, marks, total }) => [id, name, ...marks.map(({ points }) => points), total]),
    ]),
  canvas: ({ exercises, learners }, members) =>
    canvasCsv(
      [...exercises, { name: "Weighted lab total", possible: 100 }],
      learners.map(({ marks, total }, row) => [members[row] as Member, [...marks.map(({ points }) => points), total]]),
    ),
  json(gradebook, members, stale) {
    const learners = gradebook.learners.map(({ marks, ...row }, index) => ({
      ...row,
      email: members[index]?.email,
      removedAt: members[index]?.removedAt ?? undefined,
      marks: marks.map((mark) => ({ ...mark, stale: stale.get(`${row.id}+${mark.exercise}`) })),
    }));
    return `${JSON.stringify({ format: 1, ...gradebook, learners }, null, 2)}\n`;
  },
};
