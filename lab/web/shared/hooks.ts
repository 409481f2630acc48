import { useEffect, useReducer } from "preact/hooks";

/** A count, and a function that adds one to it, and so draws the caller again. */
export const useCounter = (): [number, () => void] => useReducer<number, void>((count) => count + 1, 0);

/** Listens for as long as the caller is shown, with the listener of its first drawing. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
) {
  useEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}

/** Calls `look` at once, and again after each pause. A page in the background does not look. */
export function usePolling(pauseMs: number, look: () => unknown): void {
  useEffect(() => {
    let wanted = true;
    const turn = async (): Promise<void> => {
      if (!wanted) return;
      if (!document.hidden) await look();
      setTimeout(turn, pauseMs);
    };
    void turn();
    return () => {
      wanted = false;
    };
  }, [pauseMs]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
