import type { ProgressView } from "../../server/http/api.js";
import { podUrl, useFetched } from "../shared/http.js";
import { Mark } from "../shared/mark.js";
import { Problem } from "../shared/notice.js";
import { StepReport } from "../shared/step-report.js";
import { timeIn } from "../shared/time.js";
import { type PodSource, useBoard } from "./context.js";

function describeGrade({ gradedAt, changedAt }: ProgressView, zone?: string): string {
  if (!gradedAt) return changedAt ? "This work has not been graded." : "Not graded yet.";
  const time = timeIn(zone, gradedAt, "medium");
  return changedAt ? `The work has changed since its last grade. The results below are of ${time}.` : `Graded ${time}`;
}

export function ReportTab({ id, revision, onOpen }: PodSource & { onOpen(path: string, line?: number): void }) {
  const { zone } = useBoard();
  const { value, error } = useFetched<ProgressView>(podUrl(id, "progress"), revision);
  return (
    <>
      <Problem text={error} />
      {value && <p class={value.changedAt ? "notice" : "muted"}>{describeGrade(value, zone)}</p>}
      {value?.steps.map((step) => (
        <details key={step.number} class="card" open={step.status === "fail" && !step.blockedBy}>
          <summary>
            <Mark of={step} /> {step.number}. {step.title}
          </summary>
          <StepReport step={step} onOpen={onOpen} />
        </details>
      ))}
    </>
  );
}
