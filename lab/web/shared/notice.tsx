/** Shows nothing without a text. */
export function Notice({ text, ...attributes }: { text?: string | false; class?: string; role?: "status" | "alert" }) {
  return text ? (
    <p class="notice" {...attributes}>
      {text}
    </p>
  ) : null;
}

export const Problem = ({ text }: { text?: string }) => <Notice text={text} class="notice problem" role="alert" />;

/** What went wrong for single learners, while the rest succeeded. */
export function Warnings({ of }: { of: { id: string; text: string }[] }) {
  return of.map(({ id, text }) => <Problem key={`${id} ${text}`} text={`${id}: ${text}`} />);
}
