import { useCallback, useEffect, useState } from "preact/hooks";
import type { ProgressView, Session } from "../../http/api.js";
import { podUrl } from "../shared/http.js";
import { ConnectionBanner, useLive } from "../shared/live.js";
import { inWorkspace } from "../shared/paths.js";
import { useBuffers } from "./buffers.js";
import { EditorPane } from "./editor-pane.js";
import { FilesPane } from "./files-pane.js";
import { Guide } from "./guide.js";
import { LanguageSwitch, useLanguage } from "./language.js";
import { TerminalPane } from "./terminal-pane.js";

interface Props {
  id: string;
  name?: string;
  exercise: Session["exercise"];
}

export function Page({ id, name, exercise }: Props) {
  const [language, setLanguage] = useLanguage(exercise.languages);
  const live = useLive<ProgressView>(podUrl(id, "live", { lang: language }), "learner");
  const progress = live.value;
  const [activity, setActivity] = useState(0);
  const noteActivity = useCallback(() => setActivity((count) => count + 1), []);
  const buffers = useBuffers(id, noteActivity);

  // Files also change over SSH, and when the instructor resets the pod.
  const revision = `${activity} ${progress?.gradedAt} ${live.connection}`;
  useEffect(() => void buffers.refresh(), [buffers, revision]);
  useEffect(() => {
    addEventListener("focus", noteActivity);
    return () => removeEventListener("focus", noteActivity);
  }, [noteActivity]);

  const passed = progress?.steps.filter(({ status }) => status === "pass") ?? [];
  const given = passed.filter((step) => step.given).length;
  return (
    <>
      <header class="masthead">
        <h1 class="clipped">{exercise.title}</h1>
        <p class="muted grow clipped">
          {progress &&
            `${passed.length} of ${progress.steps.length} steps passed${given ? ` (${given} given)` : ""} · ${progress.points} ${progress.points === 1 ? "point" : "points"}`}
        </p>
        <span class="clipped">{name || id}</span>
        <LanguageSwitch offered={exercise.languages} language={language} onChoose={setLanguage} />
      </header>
      <ConnectionBanner connection={live.connection} />
      <main class="workbench">
        <section class="guide" aria-label="Lesson">
          {progress && (
            <Guide
              id={id}
              language={language}
              progress={progress}
              onGraded={live.setValue}
              saveAll={() => buffers.saveAll()}
              onOpen={(path, line) => buffers.open(inWorkspace(exercise.root, path), line)}
            />
          )}
        </section>
        <FilesPane id={id} root={exercise.root} revision={revision} buffers={buffers} />
        <EditorPane buffers={buffers} />
        <TerminalPane id={id} onActivity={noteActivity} />
      </main>
    </>
  );
}
