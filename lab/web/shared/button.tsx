import type { ComponentChildren, ComponentProps } from "preact";

export interface ButtonProps extends Omit<ComponentProps<"button">, "children"> {
  text: ComponentChildren;
  /** It looks disabled. Unlike a disabled button, it keeps the focus. */
  busy?: boolean;
}

export function Button({ text, busy, ...attributes }: ButtonProps) {
  return (
    <button type="button" aria-disabled={busy} {...attributes}>
      {text}
    </button>
  );
}
