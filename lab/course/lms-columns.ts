// The columns that an LMS gets, by LTI or in a file. Canvas and Moodle add up points, so the weights go into their maxima.

import type { ExerciseColumn } from "./gradebook.js";

/** Moodle's form for an activity takes only a whole number up to this. */
const LARGEST_MAXIMUM = 100;
const SMALLEST_MAXIMUM = 0.001;

export interface LmsColumn {
  /** The exercise's. */
  name: string;
  label: string;
  maximum: number;
  /** No other exercise is graded, so any maximum gives the same total. */
  isAlone: boolean;
}

type Described = Pick<ExerciseColumn, "name" | "title" | "possible" | "weight">;

/** Moodle keeps five decimals. */
export const asLmsNumber = (value: number): number => Number(value.toFixed(5));

/** What makes whole numbers of the weights, if anything does. At best they add up to 100, as the total does. */
function factorFor(weights: number[]): number {
  const [sum, largest] = [weights.reduce((all, each) => all + each, 0), Math.max(...weights)];
  const others = Array.from({ length: LARGEST_MAXIMUM }, (_, less) => (LARGEST_MAXIMUM - less) / largest);
  const isTaken = (maximum: number): boolean => Number.isInteger(maximum) && maximum > 0 && maximum <= LARGEST_MAXIMUM;
  const fits = (factor: number): boolean => weights.every((weight) => isTaken(asLmsNumber(weight * factor)));
  return [100 / sum, 10, ...others].find(fits) ?? 100 / sum;
}

/** By the exercise's name. Practice has none. */
export function lmsColumnsOf(exercises: Described[]): Map<string, LmsColumn> {
  const graded = exercises.filter(({ weight, possible }) => weight > 0 && possible > 0);
  const [factor, isAlone] = [factorFor(graded.map(({ weight }) => weight)), graded.length === 1];
  return new Map(
    graded.map(({ name, title, possible, weight }) => {
      // Canvas's importer finds a column by its title.
      const isShared = graded.some((other) => other.name !== name && other.title === title);
      const maximum = isAlone ? possible : Math.max(asLmsNumber(weight * factor), SMALLEST_MAXIMUM);
      return [name, { name, label: isShared ? `${title} [${name}]` : title, maximum, isAlone }];
    }),
  );
}
