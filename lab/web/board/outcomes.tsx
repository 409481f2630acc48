import { useState } from "preact/hooks";
import type { Adjusted, Outcomes as Answer, ClassAction } from "../../server/http/api.js";
import { messageOf, request } from "../shared/http.js";
import type { Action } from "./actions.js";
import { countOf, labelOf, type Person } from "./learner.js";

const ROUTES = { Grade: "grade", Reset: "reset", "Catch up": "reset", Restore: "restore" };

interface Job {
  text: string;
  /** Absent while it runs. */
  problems?: string[];
}

async function act(verb: Action["verb"], body: ClassAction): Promise<Job> {
  const { outcomes } = await request<Answer>("POST", `/api/class/${ROUTES[verb]}`, body);
  const problems = outcomes.flatMap(({ id, error, loss }) => {
    const problem = error ? `${error.message} ${error.fix}` : loss;
    return problem ? [`${id}: ${problem}`] : [];
  });
  const done = outcomes.filter(({ error }) => !error).length;
  const restored = outcomes.length === 1 && outcomes[0]?.restored;
  const which = restored ? ` Snapshot ${restored} is back.` : "";
  const where = body.exercise ? `, in ${body.exercise}` : "";
  return { text: `${verb}: done for ${done} of ${countOf(outcomes.length)}${where}.${which}`, problems };
}

const adjusted = (text: string, { warnings }: Adjusted): Job => ({
  text,
  problems: warnings.map((warning) => `${warning.id}: ${warning.text}`),
});

export type Outcomes = ReturnType<typeof useOutcomes>;

/** Actions run behind the board, which stays usable. A failure or a loss is shown until it is dismissed. */
export function useOutcomes() {
  const [jobs, setJobs] = useState<Job[]>([]);
  const [finished, setFinished] = useState(0);
  const add = (job: Job): void =>
    setJobs((before) => [...before.filter(({ problems }) => problems?.length !== 0), job]);
  const track = async (verb: string, whom: string, work: Promise<Job>): Promise<void> => {
    const running = { text: `${verb}: working on ${whom}…` };
    add(running);
    const done = await work.catch((error) => ({ text: `${verb}: no result.`, problems: [messageOf(error)] }));
    setJobs((before) => before.map((job) => (job === running ? done : job)));
    setFinished((count) => count + 1);
  };
  const perform = (verb: Action["verb"], body: ClassAction): Promise<void> =>
    track(verb, countOf(body.ids.length), act(verb, body));
  const settle = (person: Person, exercise: string): Promise<void> => {
    const work = request<Adjusted>("POST", "/api/class/settle", { id: person.id, exercise });
    const text = `Extend: done for ${labelOf(person)}, in ${exercise}.`;
    return track(
      "Extend",
      labelOf(person),
      work.then((answer) => adjusted(text, answer)),
    );
  };
  const report = (text: string, answer: Adjusted): void => {
    add(adjusted(text, answer));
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
  return { perform, settle, report, finished, notices };
}
