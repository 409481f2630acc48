import { useState } from "preact/hooks";
import { messageOf } from "../../../common/errors.js";
import type { Adjusted } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";

export interface Job {
  text: string;
  /** Absent while it runs. */
  problems?: string[];
}

export const adjusted = (text: string, { warnings }: Adjusted): Job => ({
  text,
  problems: warnings.map((warning) => `${warning.id}: ${warning.text}`),
});

export type Outcomes = ReturnType<typeof useOutcomes>;

/** Actions run behind the board, which stays usable. A failure or a loss is shown until it is dismissed. */
export function useOutcomes() {
  const [jobs, setJobs] = useState<Job[]>([]);
  const [lastFinished, setLastFinished] = useState<Job>();
  const add = (job: Job): void =>
    setJobs((before) => [...before.filter(({ problems }) => problems?.length !== 0), job]);
  const track = async (verb: string, whom: string, work: Promise<Job>): Promise<void> => {
    const running = { text: `${verb}: working on ${whom}…` };
    add(running);
    const done = await work.catch((error) => ({ text: `${verb}: no result.`, problems: [messageOf(error)] }));
    setJobs((before) => before.map((job) => (job === running ? done : job)));
    setLastFinished(done);
  };
  const report = (job: Job): void => {
    add(job);
    setLastFinished(job);
  };
  const dismiss = (job: Job): void => setJobs(jobs.filter((other) => other !== job));
  const notices = (
    <div class="jobs scrolls" role="status">
      {jobs.map((job, index) => (
        <div key={index} class={job.problems?.length ? "job problem" : "job"}>
          <div class="row">
            <p class="grow">{job.text}</p>
            {job.problems && <Button text="Dismiss" class="quiet" onClick={() => dismiss(job)} />}
          </div>
          {job.problems?.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </div>
      ))}
    </div>
  );
  return { track, report, lastFinished, notices };
}
