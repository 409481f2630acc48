// A learner's answers as a snapshot holds them. It has no verdicts, so a corrected exercise can judge them anew.
import { z } from "zod";
import { SystemError } from "../../../common/errors.js";
import { OFF_POD, offPodPart, withOffPod } from "../../../common/workspace/off-pod.js";
import { fileEntry, type Workspace } from "../../../common/workspace/workspace.js";

export const ANSWERS_FILE = `${OFF_POD}/answers.json`;
const FORMAT = 1;

const fileSchema = z.object({
  format: z.literal(FORMAT),
  /** Oldest first. `step` is a step's id and `question` a question's key. A choice is stored as its English text. */
  answers: z.array(z.object({ step: z.string(), question: z.string(), text: z.string() })),
  /** The ids of the steps whose questions a catch-up has settled. Their right answers are in no snapshot. */
  given: z.array(z.string()),
});
export type AnswerSheet = Omit<z.infer<typeof fileSchema>, "format">;
export type Answer = AnswerSheet["answers"][number];

export function sheetIn(work: Workspace): AnswerSheet {
  const entry = work.get(ANSWERS_FILE);
  if (!entry) return { answers: [], given: [] };
  const { data } = fileSchema.safeParse(JSON.parse(entry.data.toString()));
  if (data) return data;
  throw new SystemError("The snapshot holds answers in a format that this lab cannot read.", "Upgrade lab.");
}

/** `work`, with these in place of any that it has. Where there are none, a snapshot has no trace of the file. */
export function withAnswers(work: Workspace, answers: Answer[], given: string[] = []): Workspace {
  const isEmpty = answers.length + given.length === 0;
  if (isEmpty && !work.has(ANSWERS_FILE)) return work;
  const others = new Map([...offPodPart(work)].filter(([path]) => path !== OFF_POD && path !== ANSWERS_FILE));
  const texts = answers.map(({ step, question, text }) => ({ step, question, text }));
  if (!isEmpty) others.set(ANSWERS_FILE, fileEntry(JSON.stringify({ format: FORMAT, answers: texts, given })));
  return withOffPod(work, others);
}

export const isAnswered = ({ answers, given }: AnswerSheet, step: string): boolean =>
  given.includes(step) || answers.some((answer) => answer.step === step);
