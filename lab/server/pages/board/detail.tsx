import { useEffect, useRef, useState } from "preact/hooks";
import { inWorkspace } from "../shared/paths.js";
import { Problem } from "../shared/problem.js";
import { type Action, ActionButtons } from "./actions.js";
import { FilesTab, type Place } from "./files-tab.js";
import { type Learner, labelOf } from "./learner.js";
import { ReportTab } from "./report-tab.js";
import { SnapshotsTab } from "./snapshots-tab.js";

const TABS = ["Report", "Files", "Snapshots"] as const;

interface Props {
  learner: Learner;
  root: string;
  revision: string;
  onAction(action: Action): void;
  onClose(): void;
}

export function Detail({ learner, root, revision, onAction, onClose }: Props) {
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
  const pod = { id: learner.id, revision };
  return (
    <section class="side" aria-label="Learner's details">
      <div class="row">
        <h2 class="grow">{labelOf(learner)}</h2>
        <button ref={closer} type="button" class="quiet" onClick={onClose}>
          Close
        </button>
      </div>
      <Problem text={learner.flag && `The pod was stopped: ${learner.flag}.`} />
      <ActionButtons learners={[learner]} onChoose={onAction} />
      <div class="views">
        {TABS.map((each) => (
          <button key={each} type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
            {each}
          </button>
        ))}
      </div>
      {tab === "Report" && <ReportTab {...pod} onOpen={open} />}
      {tab === "Files" && <FilesTab {...pod} place={place} onOpen={open} />}
      {tab === "Snapshots" && (
        <SnapshotsTab {...pod} onRestore={(snapshot) => onAction({ verb: "Restore", learners: [learner], snapshot })} />
      )}
    </section>
  );
}
