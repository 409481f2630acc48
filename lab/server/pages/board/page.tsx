import type { Overview, Session } from "../../http/api.js";
import { ConnectionBanner, useLive } from "../shared/live.js";
import { Exports } from "./exports.js";
import { countOf, GROUPS } from "./learner.js";
import { Room } from "./room.js";

function summaryOf({ learners }: Overview): string {
  const running = learners.filter(({ pod }) => pod === "running").length;
  return `${countOf(learners.length)} · ${running} running · ${learners.filter(GROUPS.Finished).length} finished`;
}

export function Page({ exercise }: Pick<Session, "exercise">) {
  const { value: overview, connection } = useLive<Overview>("/api/class/live", "instructor");
  return (
    <>
      <header class="masthead">
        <h1 class="clipped">{exercise.title}</h1>
        <p class="muted grow clipped">{overview ? summaryOf(overview) : "Loading…"}</p>
        <Exports />
      </header>
      <ConnectionBanner connection={connection} />
      {overview && <Room overview={overview} root={exercise.root} />}
    </>
  );
}
