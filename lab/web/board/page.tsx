import { useState } from "preact/hooks";
import type { BoardView, Overview, Session } from "../../server/http/api.js";
import { go, linkTo, useAddress } from "../shared/address.js";
import { ConnectionBanner, useLive } from "../shared/live.js";
import { Backup } from "./backup.js";
import { ExerciseTerms } from "./exercise-terms.js";
import { Exports } from "./exports.js";
import { GradebookView } from "./gradebook.js";
import { Hands } from "./hands.js";
import { JoinLink } from "./join-link.js";
import { countOf, GROUPS } from "./learner.js";
import { Lms } from "./lms.js";
import { Log } from "./log.js";
import { useOutcomes } from "./outcomes.js";
import { Regrade } from "./regrade.js";
import { Room } from "./room.js";
import { Similar } from "./similar.js";
import { Steps } from "./steps.js";

const VIEWS = {
  learners: "Learners",
  steps: "Steps",
  gradebook: "Gradebook",
  similar: "Similar work",
  lms: "LMS",
  log: "Log",
};

type View = keyof typeof VIEWS;

function viewsFor({ role, isCourse, hasLms }: Session): View[] {
  const shared: View[] = isCourse ? ["learners", "steps", "gradebook"] : ["learners", "steps"];
  return role === "instructor" ? [...shared, "similar", ...(hasLms ? ["lms" as const] : []), "log"] : shared;
}

function summaryOf({ learners }: Overview): string {
  const running = learners.filter(({ pod }) => pod === "running").length;
  return `${countOf(learners.length)} · ${running} running · ${learners.filter(GROUPS.Finished).length} finished`;
}

/** `unknown` is an exercise that the address named, and that the class does not have. */
export function Page({ session, unknown }: { session: Session; unknown?: string }) {
  const address = useAddress();
  const exercise = address.exercise ?? session.exercise?.name ?? "";
  const [firstShown] = useState(exercise);
  const query = new URLSearchParams({ exercise });
  const { value, connection } = useLive<BoardView>(`/api/class/live?${query}`, "instructor");
  // Until the chosen exercise's view arrives, the last one's rows must not be acted on.
  const overview = value?.exercise === exercise ? value : undefined;
  const course = value?.course;
  const column = course?.exercises.find(({ name }) => name === exercise);
  const isInstructor = session.role === "instructor";
  const views = viewsFor(session);
  const view = views.find((each) => each === address.view) ?? "learners";
  const title = session.isCourse ? course?.title : session.exercise?.title;
  const outcomes = useOutcomes();
  return (
    <>
      <header class="masthead">
        <h1 class="clipped" title={title}>
          {title}
        </h1>
        {course && (
          <select
            aria-label="Exercise"
            class="clipped"
            value={exercise}
            onChange={(event) => go({ exercise: event.currentTarget.value })}
          >
            {course.exercises.map(({ name, title, opened }) => (
              <option key={name} value={name}>
                {name}: {title} {!opened && "(not open yet)"}
              </option>
            ))}
          </select>
        )}
        <p class="muted grow summary">{overview ? summaryOf(overview) : "Loading…"}</p>
        {isInstructor ? (
          <div class="verbs row">
            <Regrade exercise={exercise} />
            <JoinLink />
            <Backup />
            <Exports exercise={session.isCourse ? exercise : undefined} />
          </div>
        ) : (
          <span class="clipped">
            {session.name || session.id}, TA{session.section && ` of ${session.section}`}
          </span>
        )}
      </header>
      <div class="strip">
        <nav class="views" aria-label="Views">
          {views.map((each) => (
            <a
              key={each}
              aria-current={each === view && "page"}
              {...linkTo({ view: each === "learners" ? undefined : each })}
            >
              {VIEWS[each]}
            </a>
          ))}
        </nav>
        {course && column && !["gradebook", "lms", "log"].includes(view) && (
          <ExerciseTerms column={column} zone={course.timezone} />
        )}
      </div>
      <ConnectionBanner connection={connection} />
      {overview?.editNotices.map((text) => (
        <p key={text} class="notice">
          {text}
        </p>
      ))}
      {unknown !== undefined && exercise === firstShown && (
        <p class="notice">
          The class has no exercise {unknown}, so this is {exercise}.
        </p>
      )}
      <Hands
        onOpen={(learner, asked) => go({ exercise: session.isCourse ? asked : undefined, view: undefined, learner })}
      />
      {session.hasLms && <Lms shown={view === "lms"} zone={course?.timezone} />}
      {overview && (
        <Room
          key={exercise}
          overview={overview}
          hidden={view !== "learners"}
          openId={address.learner}
          isInstructor={isInstructor}
          outcomes={outcomes}
        />
      )}
      {view === "steps" && overview && <Steps overview={overview} />}
      {view === "gradebook" && <GradebookView isInstructor={isInstructor} outcomes={outcomes} />}
      {view === "similar" && (
        <main class="sheet">
          <Similar exercise={exercise} />
        </main>
      )}
      {view === "log" && (
        <main class="pane">
          <Log zone={course?.timezone} />
        </main>
      )}
      {view !== "learners" && outcomes.notices}
    </>
  );
}
