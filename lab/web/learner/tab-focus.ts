import { EditorView } from "@codemirror/view";

/** Whether the Tab key is moving the focus at this moment. */
let isTabbing = false;

for (const name of ["keydown", "keyup", "pointerdown"])
  addEventListener(
    name,
    (event) => {
      isTabbing = name === "keydown" && (event as KeyboardEvent).key === "Tab";
    },
    { capture: true },
  );

/**
 * Someone who comes to the editor by Tab or Shift+Tab may be on their way elsewhere. So those keys go on moving
 * the focus, and indent only after another key or a click.
 */
export const tabPassesThrough = EditorView.domEventObservers({
  // A mode that has a duration ends at the next key.
  focus: (_event, view) => view.setTabFocusMode(isTabbing && Number.POSITIVE_INFINITY),
  mousedown: (_event, view) => view.setTabFocusMode(false),
});
