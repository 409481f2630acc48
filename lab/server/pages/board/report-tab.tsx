import type { ProgressView } from "../../http/api.js";
import { podUrl } from "../shared/http.js";
import { Mark } from "../shared/mark.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import { StepReport } from "../shared/step-report.js";

interface Props {
  id: string;
  revision: string;
  onOpen(path: string, line?: number): void;
}

export function ReportTab({ id, revision, onOpen }: Props) {
  const { value, error } = useFetched<ProgressView>(podUrl(id, "progress"), revision);
  return (
    <>
      <Problem text={error} />
      {value && (
        <p class="muted">
          {value.gradedAt ? `Graded ${new Date(value.gradedAt).toLocaleString()}` : "Not graded yet."}
        </p>
      )}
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
