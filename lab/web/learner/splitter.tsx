import { useState } from "preact/hooks";

const KEY = "lab-panes";
const KEY_STEP = 2;
/** In percent of the workbench: the least, the usual and the most. */
const RANGES = { guide: [15, 40, 60], files: [8, 15, 30], editor: [15, 58, 85] } as const;

type Pane = keyof typeof RANGES;
export type Sizes = Record<Pane, number>;

export function useSizes(): [Sizes, (pane: Pane, size: number) => void] {
  const usual = { guide: RANGES.guide[1], files: RANGES.files[1], editor: RANGES.editor[1] };
  const [sizes, setSizes] = useState<Sizes>(() => ({ ...usual, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") }));
  const resize = (pane: Pane, size: number): void => {
    const next = { ...sizes, [pane]: Math.min(Math.max(size, RANGES[pane][0]), RANGES[pane][2]) };
    setSizes(next);
    localStorage.setItem(KEY, JSON.stringify(next));
  };
  return [sizes, resize];
}

interface Props {
  pane: Pane;
  label: string;
  sizes: Sizes;
  onResize(pane: Pane, size: number): void;
}

/** The edge after a pane, which the mouse drags and the arrow keys move. A double click puts it back. */
export function Splitter({ pane, label, sizes, onResize }: Props) {
  const isLevel = pane === "editor";
  const drag = (event: PointerEvent): void => {
    const edge = event.currentTarget as HTMLElement;
    const bench = edge.parentElement?.getBoundingClientRect();
    if (!bench || !edge.hasPointerCapture(event.pointerId)) return;
    const share = isLevel ? (event.clientY - bench.top) / bench.height : (event.clientX - bench.left) / bench.width;
    onResize(pane, 100 * share - (pane === "files" ? sizes.guide : 0));
  };
  const step = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    onResize(pane, sizes[pane] + direction * KEY_STEP);
  };
  return (
    <hr
      class={`splitter after-${pane}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={isLevel ? "horizontal" : "vertical"}
      aria-valuemin={RANGES[pane][0]}
      aria-valuemax={RANGES[pane][2]}
      aria-valuenow={Math.round(sizes[pane])}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
      onDblClick={() => onResize(pane, RANGES[pane][1])}
    />
  );
}
