import { computed, signal } from "@preact/signals";

type Change = Record<string, string | undefined>;

const search = signal(location.search);
addEventListener("popstate", () => {
  search.value = location.search;
});

/** The parameters in this page's address. */
export const address = computed((): Change => Object.fromEntries(new URLSearchParams(search.value)));

/** This page's address, with these parameters set or, where undefined, left out. */
function addressWith(change: Change): string {
  const url = new URL(location.pathname + search.value, location.origin);
  for (const [name, value] of Object.entries(change))
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  return url.pathname + url.search;
}

export function go(change: Change, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", addressWith(change));
  search.value = location.search;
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
