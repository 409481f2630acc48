/** Which steps a catch-up solved. The marks travel with the workspace, into its snapshots and back. */
export interface GivenMarks {
  /** Step ids. */
  given: string[];
  /** How many they are. The first release stored only this. */
  givenThrough: number;
}

export function marksFor(given: string[]): GivenMarks {
  return { given, givenThrough: given.length };
}

export function storedMarks({ given, givenThrough = 0 }: Partial<GivenMarks>): GivenMarks {
  return marksFor(given ?? Array.from({ length: givenThrough }, (_, index) => String(index + 1)));
}
