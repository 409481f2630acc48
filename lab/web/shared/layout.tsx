import { type ComponentChildren, type HTMLAttributes, h } from "preact";

interface ScrollingProps extends Pick<HTMLAttributes, "children" | "class" | "lang" | "aria-label" | "aria-busy"> {
  as?: "section" | "article" | "main" | "p" | "ul";
  role?: "note";
}

/** A box that scrolls, which the keyboard must therefore be able to reach. */
export function Scrolling({ as = "section", ...attributes }: ScrollingProps) {
  return h(as, { ...attributes, class: `scrolls ${attributes.class}`, tabIndex: 0 });
}

/** The children are its rows. An empty heading is for a column of buttons. */
export function Table({ headings, children }: { headings: string[]; children: ComponentChildren }) {
  const cellOf = (heading: string) => (heading ? <th scope="col">{heading}</th> : <td />);
  return (
    <table>
      <thead>
        <tr>{headings.map(cellOf)}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
