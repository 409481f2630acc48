import { useState } from "preact/hooks";
import type { ClassAction, Outcomes } from "../../http/api.js";
import { messageOf, request } from "../shared/http.js";
import type { Action } from "./actions.js";
import { countOf } from "./learner.js";

const ROUTES = { Grade: "grade", Reset: "reset", "Catch up": "reset", Restore: "restore" };

interface Job {
  text: string;
  /** Absent while it runs. */
  problems?: string[];
}

async function run(verb: Action["verb"], body: ClassAction): Promise<Job> {
  try {
    const { outcomes } = await request<Outcomes>("POST", `/api/class/${ROUTES[verb]}`, body);
    const problems = outcomes.flatMap(({ id, error, loss }) => {
      const problem = error ? `${error.message} ${error.fix}` : loss;
      return problem ? [`${id}: ${problem}`] : [];
    });
    const done = outcomes.filter(({ error }) => !error).length;
    const restored = outcomes.length === 1 && outcomes[0]?.restored;
    const which = restored ? ` Snapshot ${restored} is back.` : "";
    return { text: `${verb}: done for ${done} of ${countOf(outcomes.length)}.${which}`, problems };
  } catch (error) {
    return { text: `${verb}: no result.`, problems: [messageOf(error)] };
  }
}

/** Actions run behind the board, which stays usable. A failure or a loss is shown until it is dismissed. */
export function useOutcomes() {
  const [jobs, setJobs] = useState<Job[]>([]);
  const [finished, setFinished] = useState(0);
  const perform = async (verb: Action["verb"], body: ClassAction): Promise<void> => {
    const running = { text: `${verb}: working on ${countOf(body.ids.length)}…` };
    setJobs((before) => [...before.filter(({ problems }) => problems?.length !== 0), running]);
    const done = await run(verb, body);
    setJobs((before) => before.map((job) => (job === running ? done : job)));
    setFinished((count) => count + 1);
  };
  const notices = (
    <div class="jobs" role="status">
      {jobs.map((job, index) => (
        <div key={index} class={job.problems?.length ? "job problem" : "job"}>
          <div class="row">
            <p class="grow">{job.text}</p>
            {job.problems && (
              <button type="button" class="quiet" onClick={() => setJobs(jobs.filter((other) => other !== job))}>
                Dismiss
              </button>
            )}
          </div>
          {job.problems?.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </div>
      ))}
    </div>
  );
  return { perform, finished, notices };
}
