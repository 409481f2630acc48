import { useState } from "preact/hooks";
import type { Overview } from "../../http/api.js";
import { type Action, ActionButtons, ActionDialog } from "./actions.js";
import { Choice } from "./choice.js";
import { Detail } from "./detail.js";
import { Failures } from "./failures.js";
import { Grid } from "./grid.js";
import { countOf, GROUPS, labelOf, ORDERS } from "./learner.js";
import { useOutcomes } from "./outcomes.js";

const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table)[];

export function Room({ overview, root }: { overview: Overview; root: string }) {
  const { learners, steps } = overview;
  const [search, setSearch] = useState("");
  const [group, setGroup] = useState<keyof typeof GROUPS>("Everyone");
  const [order, setOrder] = useState<keyof typeof ORDERS>("Roster order");
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [openId, setOpenId] = useState<string>();
  const [action, setAction] = useState<Action>();
  const { perform, finished, notices } = useOutcomes();

  const shown = learners
    .filter((learner) => GROUPS[group](learner) && labelOf(learner).toLowerCase().includes(search.trim().toLowerCase()))
    .sort(ORDERS[order]);
  // An action never reaches a learner whom the filter hides.
  const selected = shown.filter(({ id }) => ticked.has(id));
  const open = learners.find(({ id }) => id === openId);
  const selectOnly = (ids: string[]): void => {
    setSearch("");
    setGroup("Everyone");
    setTicked(new Set(ids));
  };
  const scope = shown.length < learners.length ? `The ${shown.length} shown` : `All ${countOf(learners.length)}`;
  return (
    <main class="room">
      <section class="class" aria-label="Learners">
        <div class="tools row">
          <input
            type="search"
            aria-label="Filter by name or ID"
            placeholder="Name or ID"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <Choice label="Show" options={keysOf(GROUPS)} value={group} onChoose={setGroup} />
          <Choice label="Sort" options={keysOf(ORDERS)} value={order} onChoose={setOrder} />
        </div>
        <Grid steps={steps} learners={shown} ticked={ticked} openId={openId} onTick={setTicked} onOpen={setOpenId} />
        {notices}
        <div class="selection row">
          <span class="grow">{selected.length > 0 ? `${selected.length} selected` : scope}</span>
          <ActionButtons learners={selected.length > 0 ? selected : shown} onChoose={setAction} />
        </div>
      </section>
      {open ? (
        <Detail
          key={open.id}
          learner={open}
          root={root}
          revision={`${open.gradedAt} ${open.since} ${finished}`}
          onAction={setAction}
          onClose={() => setOpenId(undefined)}
        />
      ) : (
        <Failures overview={overview} onSelect={selectOnly} onOpen={setOpenId} />
      )}
      {action && (
        <ActionDialog action={action} steps={steps} onConfirm={perform} onClose={() => setAction(undefined)} />
      )}
    </main>
  );
}
