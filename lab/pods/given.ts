/** Which steps a catch-up solved. The marks travel with the workspace, into its snapshots and back. */
export interface GivenMarks {
  /** Step ids. */
  given: string[];
}

/** A pod's record or a snapshot as its file has it. The first release stored only how many steps were given. */
export type WithStoredMarks<Marked> = Omit<Marked, "given"> & { given?: string[]; givenThrough?: number };

export function readMarks<Marked>({ given, givenThrough = 0, ...rest }: WithStoredMarks<Marked>) {
  return { ...rest, given: given ?? Array.from({ length: givenThrough }, (_, index) => String(index + 1)) };
}
