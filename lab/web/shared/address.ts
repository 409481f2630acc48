import { useCounter, useWindowEvent } from "./hooks.js";

type Change = Record<string, string | undefined>;

/** This page's address, with these parameters set or, where undefined, left out. */
function addressWith(change: Change): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(change))
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  return url.pathname + url.search;
}

export function go(change: Change, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", addressWith(change));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The properties of a link that changes the address without loading the page anew. */
export function linkTo(change: Change) {
  return {
    href: addressWith(change),
    onClick(event: MouseEvent): void {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(change);
    },
  };
}

export function useAddress(): Change {
  const [, redraw] = useCounter();
  useWindowEvent("popstate", redraw);
  return Object.fromEntries(new URLSearchParams(location.search));
}
