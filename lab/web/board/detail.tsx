import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import type { ProgressView, Snapshot, SnapshotList } from "../../server/http/api.js";
import { Button } from "../shared/controls.js";
import { podUrl, useFetched } from "../shared/http.js";
import { Mark } from "../shared/mark.js";
import { Problem } from "../shared/notice.js";
import { useRevision } from "../shared/revision.js";
import { factsOf, headingOf } from "../shared/snapshot.js";
import { StepReport } from "../shared/step-report.js";
import { timeIn } from "../shared/time.js";
import { type PodSource, useBoard, useOverview } from "./context.js";
import { FilesTab, type Place } from "./files-tab.js";
import { HistoryTab } from "./history-tab.js";
import { hasStarted, type Learner, labelOf } from "./learner.js";
import { JoinTerminal } from "./terminal-tab.js";
import { UncertainNotice } from "./uncertain.js";
import { type Chosen, type Verb, VerbButtons } from "./verbs.js";

const TABS = ["Report", "Files", "Snapshots", "History", "Terminal"] as const;

function describeGrade({ gradedAt, changedAt }: ProgressView, zone?: string): string {
  if (!gradedAt) return changedAt ? "This work has not been graded." : "Not graded yet.";
  const time = timeIn(zone, gradedAt, "medium");
  return changedAt ? `The work has changed since its last grade. The results below are of ${time}.` : `Graded ${time}`;
}

function ReportTab({ id, revision, onOpen }: PodSource & { onOpen(path: string, line?: number): void }) {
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

function SnapshotsTab({ id, revision, onRestore }: PodSource & { onRestore?(snapshot: Snapshot): void }) {
  const { zone } = useBoard();
  const { value, error } = useFetched<SnapshotList>(podUrl(id, "snapshots"), revision);
  return (
    <>
      <Problem text={error} />
      {value?.snapshots.length === 0 && <p class="muted">None yet. Grades, resets and restores take them.</p>}
      {value?.snapshots.map((snapshot) => (
        <div key={snapshot.id} class="card row">
          <div class="grow">
            <h3>{headingOf(snapshot)}</h3>
            <p class="muted">{factsOf(snapshot, zone)}</p>
          </div>
          {onRestore && (
            <Button
              text="Restore this"
              aria-label={`Restore this: ${snapshot.id}`}
              onClick={() => onRestore(snapshot)}
            />
          )}
        </div>
      ))}
    </>
  );
}

/** With what lateness and staff have done to them. */
function describePoints({ points, overridden, latePenalty, extended, due }: Learner, possible: number, zone?: string) {
  const facts = [
    `${points} of ${possible} points${overridden ? ", as overridden" : ""}`,
    latePenalty > 0 && !overridden && `being late cost ${latePenalty}`,
    extended && due && `extended to ${timeIn(zone, due)}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

interface Props {
  learner: Learner;
  verbs: Verb[];
  onChoose(chosen: Chosen): void;
  onClose(): void;
}

export function Detail({ learner, verbs, onChoose, onClose }: Props) {
  const { root, exercise, possible, course } = useOverview();
  const { zone, outcomes } = useBoard();
  const [tab, setTab] = useState<(typeof TABS)[number]>("Report");
  const [place, setPlace] = useState<Place>();
  const closer = useRef<HTMLButtonElement>(null);
  // The panel follows hundreds of rows in the tab order, so the focus jumps here and back.
  useEffect(() => {
    const opener = document.activeElement;
    closer.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  const open = (path: string, line?: number): void => {
    setPlace({ path: inWorkspace(root, path), line });
    setTab("Files");
  };
  const { id, gradedAt, changedAt, since, points, due, overridden, comment, uncertain } = learner;
  const podName = course ? `${id}+${exercise}` : id;
  const facts = [gradedAt, changedAt, since, points, due, overridden, comment, outcomes.lastFinished];
  const changes = useRevision(`/api/class/changes?${new URLSearchParams({ pod: podName })}`);
  const pod = { id: podName, revision: useMemo(() => ({}), [changes, ...facts]) };
  const restore = (snapshot: Snapshot): void => onChoose({ verb: "Restore", learners: [learner], snapshot });
  return (
    <section class="side" aria-label="Learner's details">
      <div class="row">
        <h2 class="grow">{labelOf(learner)}</h2>
        <Button ref={closer} text="Close" class="quiet" onClick={onClose} />
      </div>
      <Problem text={learner.flag && `The pod was stopped: ${learner.flag}.`} />
      {learner.revoked && <p class="notice">Their logins are revoked.</p>}
      <p>{describePoints(learner, possible, zone)}</p>
      {comment && (
        <p class="card cause">
          <b>Comment:</b> {comment}
        </p>
      )}
      {uncertain && <UncertainNotice person={learner} exercise={exercise} uncertain={uncertain} />}
      <VerbButtons verbs={verbs} learnersFor={() => [learner]} onChoose={onChoose} />
      <div class="views">
        {TABS.map((each) => (
          <Button key={each} text={each} aria-pressed={each === tab} onClick={() => setTab(each)} />
        ))}
      </div>
      {tab === "Report" && <ReportTab {...pod} onOpen={open} />}
      {tab === "Files" &&
        (hasStarted(learner) ? (
          <FilesTab {...pod} place={place} onOpen={open} />
        ) : (
          <p class="muted">They have not started this exercise, so there are no files yet.</p>
        ))}
      {tab === "Snapshots" && <SnapshotsTab {...pod} onRestore={verbs.includes("Restore") ? restore : undefined} />}
      {tab === "History" && <HistoryTab {...pod} />}
      {tab === "Terminal" && <JoinTerminal key={pod.id} pod={pod.id} />}
    </section>
  );
}
