import { useLayoutEffect, useRef, useState } from "preact/hooks";

const KEY = "lab-panes";
const KEY_STEP = 2;
/** In percent of the workbench: the least, the usual and the most. */
const RANGES = { guide: [15, 40, 60], files: [8, 15, 30], editor: [15, 58, 85] } as const;

type Pane = keyof typeof RANGES;

const stored = (): Partial<Record<Pane, number>> => JSON.parse(localStorage.getItem(KEY) ?? "{}");

const sizeOf = (pane: Pane): number => stored()[pane] ?? RANGES[pane][1];

/** The edge after a pane, which the mouse drags and the arrow keys move. A double click puts it back. */
export function Splitter({ pane, label }: { pane: Pane; label: string }) {
  const [least, usual, most] = RANGES[pane];
  const [size, setSize] = useState(() => sizeOf(pane));
  const edge = useRef<HTMLHRElement>(null);
  useLayoutEffect(() => edge.current?.parentElement?.style.setProperty(`--${pane}`, `${size}%`), [pane, size]);
  const resize = (wanted: number): void => {
    const next = Math.min(Math.max(wanted, least), most);
    setSize(next);
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), [pane]: next }));
  };
  const isLevel = pane === "editor";
  const drag = (event: PointerEvent): void => {
    const bench = edge.current?.parentElement?.getBoundingClientRect();
    if (!bench || !edge.current?.hasPointerCapture(event.pointerId)) return;
    const share = isLevel ? (event.clientY - bench.top) / bench.height : (event.clientX - bench.left) / bench.width;
    resize(100 * share - (pane === "files" ? sizeOf("guide") : 0));
  };
  const step = (event: KeyboardEvent): void => {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    resize(size + direction * KEY_STEP);
  };
  return (
    <hr
      ref={edge}
      class={`splitter after-${pane}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={isLevel ? "horizontal" : "vertical"}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(size)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={step}
      onDblClick={() => resize(usual)}
    />
  );
}
