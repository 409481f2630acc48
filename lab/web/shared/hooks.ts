import { useEffect } from "preact/hooks";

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

/** Calls `look` after each pause. A page in the background does not look. */
export function usePolling(pauseMs: number, look: () => void): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || look(), pauseMs);
    return () => clearInterval(timer);
  }, [pauseMs]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
