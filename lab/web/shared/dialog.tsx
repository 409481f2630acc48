import type { ComponentChild, ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps, Form, type OnTyped, typedIn } from "./controls.js";
import { useTask } from "./http.js";
import { Problem } from "./notice.js";
import { t } from "./words.js";

/** Whoever shows a dialog also ends it. */
export interface Closable {
  onClose(): void;
}

/**
 * A button at the foot of a dialog, or none. It is given what was typed into the dialog's fields.
 * The dialog is busy until its work is done, and says why if that fails.
 */
export type Choice = false | (Omit<ButtonProps, "onClick"> & { onClick: OnTyped });

export const primary = (text: string, onClick: OnTyped) => ({ text, class: "primary", onClick });

/** As `primary`, but Enter chooses it too, and the browser checks the fields first. */
export const submitting = (text: string, onClick: OnTyped): Choice => ({ ...primary(text, onClick), type: "submit" });

interface Props extends Closable {
  title: string;
  /** The text of the button that closes it. Default: Cancel. */
  closer?: string;
  /** What comes before that button. */
  aside?: ComponentChild;
  /** The buttons after it. */
  choices?: Choice[];
  /** For an owner who must know whether the dialog is busy, or who starts work too. */
  task?: ReturnType<typeof useTask>;
  /** What went wrong outside the choices. */
  problem?: string;
  children?: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, closer, aside, choices = [], task, problem, onClose, children }: Props) {
  const ownTask = useTask();
  const { busy, error, run } = task ?? ownTask;
  const element = useRef<HTMLDialogElement>(null);
  const closeButton = useRef<HTMLButtonElement>(null);
  const heading = useId();
  const shown = choices.filter((choice) => choice !== false);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => dialog?.close();
  }, []);
  // The choice that had the focus may have gone.
  useEffect(() => {
    if (document.activeElement === document.body) closeButton.current?.focus();
  }, [shown.length]);
  const choose = (work?: OnTyped) => work && run(async () => work(typedIn(closeButton.current?.form)));
  const buttonOf = ({ onClick, ...button }: (typeof shown)[number], index: number) => (
    <Button
      key={index}
      {...button}
      busy={busy || button.busy}
      onClick={() => button.type === "submit" || choose(onClick)}
    />
  );
  return (
    <dialog ref={element} aria-labelledby={heading} onCancel={onClose}>
      <h2 id={heading}>{title}</h2>
      <Form onSubmit={() => choose(shown.find(({ type }) => type === "submit")?.onClick)}>
        {children}
        <Problem text={error ?? problem} />
        <div class="choices wrap">
          {aside}
          <Button ref={closeButton} text={closer ?? t("Cancel")} onClick={onClose} />
          {shown.map(buttonOf)}
        </div>
      </Form>
    </dialog>
  );
}

/** A button, and the dialog that it opens. */
export function DialogButton({ dialog, ...button }: ButtonProps & { dialog(onClose: () => void): ComponentChild }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
