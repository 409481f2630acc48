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

/** What was typed, by the names of the fields. */
export type Typed = Record<string, string>;

export type OnTyped = (typed: Typed) => unknown;

export const typedIn = (form?: HTMLFormElement | null) => Object.fromEntries(new FormData(form ?? undefined)) as Typed;

export function Form({ onSubmit, ...rest }: { class?: string; onSubmit: OnTyped; children: ComponentChildren }) {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    onSubmit(typedIn(event.currentTarget));
  };
  return <form {...rest} onSubmit={submit} />;
}

/** For a field that takes no prose, which the browser must not correct. */
export const VERBATIM = { autocapitalize: "none", spellcheck: false } as const;

interface LabelProps {
  label: string;
  /** The label is beside the field, and not above it. */
  inline?: boolean;
}

export function Labelled({ label, inline, children }: LabelProps & { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the child is the control
    <label class={inline ? "row inline" : "field"}>
      {label}
      {children}
    </label>
  );
}

export function Field({ label, inline, ...attributes }: LabelProps & ComponentProps<"input">) {
  return (
    <Labelled label={label} inline={inline}>
      <input {...attributes} />
    </Labelled>
  );
}

export function Checkbox({ label, ...rest }: { label: string; name?: string; checked?: boolean; onChange?(): void }) {
  return (
    <label class="row">
      <input {...rest} type="checkbox" />
      {label}
    </label>
  );
}

/** A value with its text, or a value that is its own text. */
export type SelectOption<Value = string> = Value | [value: Value, text: string];

interface SelectProps<Value> {
  options: SelectOption<Value>[];
  name?: string;
  value?: Value;
  label: string;
  /** Where the label is. With `hidden`, only a screen reader has it. Default: above. */
  labelled?: "inline" | "hidden";
  onValue?(value: NoInfer<Value>): void;
}

export function Select<Value extends string>({ options, label, labelled, onValue, ...rest }: SelectProps<Value>) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  const select = (
    <select aria-label={label} {...rest} onChange={(event) => onValue?.(event.currentTarget.value as Value)}>
      {pairs.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  if (labelled === "hidden") return select;
  return (
    <Labelled label={label} inline={labelled === "inline"}>
      {select}
    </Labelled>
  );
}
