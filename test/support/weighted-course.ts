// A course of four exercises, whose weights and dates a test changes.
import { courseWith, exerciseWith } from "./exercises.js";
import { podlessClass } from "./podless-class.js";

export const NAMES = ["first", "second", "third", "fourth"];
const START_MS = Date.now();

/** So many days from the start of the tests. */
export const day = (count) => new Date(START_MS + count * 86_400_000).toISOString().replace(/\.\d+/, "");

/** Each exercise has two steps. They have 2, 4, 6 and 8 points in all. `terms` has the course file's keys for each. */
export async function weightedCourse(terms, roster) {
  const folders = NAMES.map((name, index) => {
    const steps = ["a", "b"].map((path) => ({ points: index + 1, work: [path], checks: [{ kind: "file", path }] }));
    return exerciseWith({ name, title: `The ${name}`, steps }, { "solution/1/a": "a", "solution/2/b": "b" });
  });
  const fileOf = (all) => courseWith(all.map((keys, index) => ({ exercise: folders[index], ...keys })));
  const room = await podlessClass(roster, { course: fileOf(terms) });
  return Object.assign(room, {
    setTerms: (changed) => room.enrol(undefined, { course: fileOf(changed) }),
    rows: async () => (await room.json("class", "status")).learners,
  });
}
