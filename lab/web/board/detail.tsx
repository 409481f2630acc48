import { useEffect, useRef, useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import type { BoardView } from "../../server/http/api.js";
import { Problem } from "../shared/problem.js";
import { useRevision } from "../shared/requests.js";
import { ActionButtons, type Chosen, type Verb } from "./actions.js";
import { DoubtNotice } from "./doubt.js";
import { FilesTab, type Place } from "./files-tab.js";
import { HistoryTab } from "./history-tab.js";
import { hasStarted, type Learner, labelOf } from "./learner.js";
import type { Outcomes } from "./outcomes.js";
import { ReportTab } from "./report-tab.js";
import { SnapshotsTab } from "./snapshots-tab.js";
import { Standing } from "./standing.js";
import { JoinTerminal } from "./terminal-tab.js";

const TABS = ["Report", "Files", "Snapshots", "History", "Terminal"] as const;

interface Props {
  learner: Learner;
  overview: BoardView;
  verbs: Verb[];
  outcomes: Outcomes;
  onChoose(chosen: Chosen): void;
  onClose(): void;
}

export function Detail({ learner, overview, verbs, outcomes, onChoose, onClose }: Props) {
  const { root, exercise, steps, course } = overview;
  const zone = course?.timezone;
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
  const revision = JSON.stringify([
    useRevision(podName),
    gradedAt,
    changedAt,
    since,
    points,
    due,
    overridden,
    comment,
    outcomes.finished,
  ]);
  const pod = { id: podName, revision };
  return (
    <section class="side" aria-label="Learner's details">
      <div class="row">
        <h2 class="grow">{labelOf(learner)}</h2>
        <button ref={closer} type="button" class="quiet" onClick={onClose}>
          Close
        </button>
      </div>
      <Problem text={learner.flag && `The pod was stopped: ${learner.flag}.`} />
      {learner.revoked && <p class="notice">Their logins are revoked.</p>}
      <Standing learner={learner} possible={overview.possible} zone={zone} />
      {uncertain && (
        <DoubtNotice
          person={learner}
          exercise={exercise}
          doubt={uncertain}
          zone={zone}
          outcomes={verbs.includes("Extend") ? outcomes : undefined}
        />
      )}
      <ActionButtons verbs={verbs} learnersFor={() => [learner]} onChoose={onChoose} />
      <div class="views">
        {TABS.map((each) => (
          <button key={each} type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
            {each}
          </button>
        ))}
      </div>
      {tab === "Report" && <ReportTab {...pod} zone={zone} onOpen={open} />}
      {tab === "Files" &&
        (hasStarted(learner) ? (
          <FilesTab {...pod} place={place} onOpen={open} />
        ) : (
          <p class="muted">They have not started this exercise, so there are no files yet.</p>
        ))}
      {tab === "Snapshots" && (
        <SnapshotsTab
          {...pod}
          zone={zone}
          onRestore={
            verbs.includes("Restore")
              ? (snapshot) => onChoose({ verb: "Restore", learners: [learner], snapshot })
              : undefined
          }
        />
      )}
      {tab === "History" && <HistoryTab {...pod} steps={steps} zone={zone} />}
      {tab === "Terminal" && <JoinTerminal pod={pod.id} />}
    </section>
  );
}
