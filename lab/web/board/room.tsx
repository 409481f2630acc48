import { useState } from "preact/hooks";
import type { BoardView } from "../../server/http/api.js";
import { go } from "../shared/address.js";
import { type Action, ActionButtons, ActionDialog, type Chosen, countsLast, type Verb } from "./actions.js";
import { ADJUSTMENTS } from "./adjustments.js";
import { Choice } from "./choice.js";
import { Detail } from "./detail.js";
import { Failures } from "./failures.js";
import { Grid } from "./grid.js";
import { GROUPS, matches, ORDERS } from "./learner.js";
import type { Outcomes } from "./outcomes.js";
import { Search } from "./search.js";

const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table)[];

const show = (learner?: string): void => go({ learner }, "replaceState");

function verbsFor(isInstructor: boolean, overview: BoardView): Verb[] {
  const { course, exercise } = overview;
  if (!isInstructor) return countsLast(overview) ? ["Reset"] : ["Reset", "Restore"];
  const isDated = course?.exercises.some(({ name, due }) => name === exercise && due);
  return ["Grade", "Reset", "Catch up", "Restore", ...(isDated ? (["Extend"] as const) : []), "Revoke"];
}

interface Props {
  overview: BoardView;
  /** Behind another view. The filters and the selection stay. */
  hidden: boolean;
  openId?: string;
  isInstructor: boolean;
  outcomes: Outcomes;
}

function ChosenDialog({
  chosen,
  overview,
  isInstructor,
  outcomes,
  onClose,
}: Pick<Props, "overview" | "isInstructor" | "outcomes"> & { chosen: Chosen; onClose(): void }) {
  if (!(chosen.verb in ADJUSTMENTS))
    return (
      <ActionDialog
        action={chosen as Action}
        overview={overview}
        isInstructor={isInstructor}
        onConfirm={outcomes.perform}
        onClose={onClose}
      />
    );
  const Adjustment = ADJUSTMENTS[chosen.verb as keyof typeof ADJUSTMENTS];
  return <Adjustment learners={chosen.learners} overview={overview} outcomes={outcomes} onClose={onClose} />;
}

export function Room({ overview, hidden, openId, isInstructor, outcomes }: Props) {
  const { learners } = overview;
  const [search, setSearch] = useState("");
  const [group, setGroup] = useState<keyof typeof GROUPS>("Everyone");
  const [order, setOrder] = useState<keyof typeof ORDERS>("Roster order");
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [chosen, setChosen] = useState<Chosen>();
  if (hidden) return null;

  const shown = learners.filter((learner) => GROUPS[group](learner) && matches(learner, search)).sort(ORDERS[order]);
  const selected = learners.filter(({ id }) => ticked.has(id));
  const unseen = selected.length - shown.filter(({ id }) => ticked.has(id)).length;
  const open = learners.find(({ id }) => id === openId);
  const verbs = verbsFor(isInstructor, overview);
  const selectOnly = (ids: string[]): void => {
    setSearch("");
    setGroup("Everyone");
    setTicked(new Set(ids));
  };
  const scope = shown.length < learners.length ? `the ${shown.length} shown` : `all ${learners.length}`;
  return (
    <main class="room">
      <section class="class" aria-label="Learners">
        <div class="tools row">
          <Search value={search} onInput={setSearch} />
          <Choice label="Show" options={keysOf(GROUPS)} value={group} onChoose={setGroup} />
          <Choice label="Sort" options={keysOf(ORDERS)} value={order} onChoose={setOrder} />
        </div>
        <Grid
          steps={overview.steps}
          learners={shown}
          isCourse={overview.course !== undefined}
          ticked={ticked}
          openId={openId}
          onTick={setTicked}
          onOpen={show}
        />
        {outcomes.notices}
        <div class="selection row">
          {selected.length > 0 ? (
            <p class="grow">
              {selected.length} selected{unseen > 0 && `, ${unseen} hidden by the filter`}{" "}
              <button type="button" class="link" onClick={() => setTicked(new Set())}>
                Clear
              </button>
            </p>
          ) : (
            <p class="grow muted">Tick learners{isInstructor ? `, or grade ${scope}` : " to act on them"}.</p>
          )}
          <ActionButtons
            verbs={verbs}
            learnersFor={(verb) => (verb === "Grade" && selected.length === 0 ? shown : selected)}
            onChoose={setChosen}
          />
        </div>
      </section>
      {open ? (
        <Detail
          key={open.id}
          learner={open}
          overview={overview}
          verbs={isInstructor ? [...verbs, "New link", "Override", "Comment"] : verbs}
          outcomes={outcomes}
          onChoose={setChosen}
          onClose={() => show()}
        />
      ) : (
        <Failures overview={overview} onSelect={selectOnly} onOpen={show} />
      )}
      {chosen && (
        <ChosenDialog
          chosen={chosen}
          overview={overview}
          isInstructor={isInstructor}
          outcomes={outcomes}
          // A slow extension may end after its dialog was closed, and another opened.
          onClose={() => setChosen((present) => (present === chosen ? undefined : present))}
        />
      )}
    </main>
  );
}
