import type { ComponentChild } from "preact";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { inWorkspace } from "../../../common/workspace/typed-path.js";
import { isWeighted } from "../../../grader/report/report.js";
import type { ProgressView, Session } from "../../server/http/api.js";
import { linkTo } from "../shared/address.js";
import { podUrl } from "../shared/http.js";
import { LanguageSwitch, useLanguage } from "../shared/language.js";
import { ConnectionBanner, useLive } from "../shared/live.js";
import { useRevision } from "../shared/requests.js";
import { t } from "../shared/words.js";
import { useBuffers } from "./buffers.js";
import { EditorPane } from "./editor-pane.js";
import { FilesPane } from "./files-pane.js";
import { Guide } from "./guide.js";
import { Hand } from "./hand.js";
import { PodDialog, ReplacedNotice } from "./recovery.js";
import { SnapshotsDialog } from "./snapshots-dialog.js";
import { Splitter, useSizes } from "./splitter.js";
import { TerminalPane } from "./terminal-pane.js";
import { Comment } from "./terms.js";

interface Props {
  id: string;
  name: string;
  exercise: NonNullable<Session["exercise"]>;
  /** `started`: the pod has been made. */
  course?: { started: boolean; zone: string; terms: ComponentChild };
}

function summaryOf({ steps, points, possible, overridden }: ProgressView): string {
  const passed = steps.filter(({ status }) => status === "pass");
  const counts = { passed: passed.length, total: steps.length, given: passed.filter((step) => step.given).length };
  const earned = isWeighted(steps)
    ? t("{points} of {possible, plural, one {# point} other {# points}}", { points, possible })
    : t("{points, plural, one {# point} other {# points}}", { points });
  return [
    t("{passed} of {total} steps passed{given, plural, =0 {} other { (# given)}}", counts),
    overridden ? t("{earned}, set by your instructor", { earned }) : earned,
  ].join(" · ");
}

export function Page({ id, name, exercise, course }: Props) {
  const { root } = exercise;
  const [isFirstUse] = useState(course?.started === false);
  const language = useLanguage(exercise.languages);
  const live = useLive<ProgressView>(podUrl(id, "live", { lang: language }), "learner");
  const progress = live.value;
  const title = progress?.title ?? exercise.title;
  useEffect(() => {
    document.title = title;
  }, [title]);
  const [activity, setActivity] = useState(0);
  const noteActivity = useCallback(() => setActivity((count) => count + 1), []);
  const buffers = useBuffers(id, root, noteActivity);
  const [dialog, setDialog] = useState<{ kind: "pod" } | { kind: "snapshots"; first?: string }>();
  const [sizes, resize] = useSizes();

  // What the page itself did shows at once, and what was done over SSH within moments.
  const circumstances = `${useRevision(id)} ${progress?.replaced?.at} ${live.connection} ${language}`;
  const revision = `${activity} ${progress?.gradedAt} ${circumstances}`;
  useEffect(() => void buffers.refresh(), [buffers, revision]);
  useEffect(() => buffers.clearError(), [buffers, circumstances]);
  useEffect(() => {
    addEventListener("focus", noteActivity);
    return () => removeEventListener("focus", noteActivity);
  }, [noteActivity]);
  // The live socket sends the progress at every change to the pod, such as a reset of its machines.
  const podRevision = useMemo(() => [revision, progress], [revision, progress]);

  const splitting = { sizes, onResize: resize };
  const recovering = { id, onChange: noteActivity, onClose: () => setDialog(undefined) };
  return (
    <>
      <header class="masthead">
        {course && (
          <a class="back" {...linkTo({ exercise: undefined })}>
            {t("All exercises")}
          </a>
        )}
        <h1>{title}</h1>
        <p class="muted summary">{progress && summaryOf(progress)}</p>
        <button type="button" onClick={() => setDialog({ kind: "snapshots" })}>
          {t("Snapshots…")}
        </button>
        <button type="button" onClick={() => setDialog({ kind: "pod" })}>
          {t("Pod…")}
        </button>
        <Hand pod={id} />
        <span class="clipped" title={name}>
          {name}
        </span>
        <LanguageSwitch offered={exercise.languages} language={language} />
      </header>
      <ConnectionBanner connection={live.connection} />
      {course?.terms}
      <Comment text={progress?.comment} />
      <ReplacedNotice
        id={id}
        replaced={progress?.replaced}
        zone={course?.zone}
        onShow={(first) => setDialog({ kind: "snapshots", first })}
      />
      <main
        class="workbench"
        style={{ "--guide": `${sizes.guide}%`, "--files": `${sizes.files}%`, "--editor": `${sizes.editor}%` }}
      >
        <section class="guide" aria-label={t("Lesson")}>
          {progress && (
            <Guide
              id={id}
              language={language}
              progress={progress}
              circumstances={circumstances}
              onGraded={live.setValue}
              saveAll={() => buffers.saveAll()}
              onOpen={(path, line) => buffers.open(inWorkspace(root, path), line)}
            />
          )}
        </section>
        <Splitter {...splitting} pane="guide" label={t("Width of the lesson")} />
        <FilesPane
          id={id}
          root={root}
          revision={revision}
          isFirstUse={isFirstUse}
          buffers={buffers}
          onChange={noteActivity}
        />
        <Splitter {...splitting} pane="files" label={t("Width of the file list")} />
        <EditorPane buffers={buffers} />
        <Splitter {...splitting} pane="editor" label={t("Height of the editor")} />
        <TerminalPane id={id} machines={exercise.machines} revision={podRevision} onActivity={noteActivity} />
      </main>
      {dialog?.kind === "snapshots" && (
        <SnapshotsDialog {...recovering} first={dialog.first} zone={course?.zone} revision={podRevision} />
      )}
      {dialog?.kind === "pod" && <PodDialog {...recovering} />}
    </>
  );
}
