import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./controls.js";
import { t } from "./words.js";

/** A value to take away. Without HTTPS there is no clipboard, so the button then only selects it. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => {
    field.current?.select();
    await navigator.clipboard?.writeText(value).then(
      () => setCopied(value),
      () => {},
    );
  };
  return (
    <div class="copy-field field">
      <label for={id}>{label}</label>
      <div class="row">
        <input id={id} ref={field} class="grow" readOnly value={value} onFocus={() => field.current?.select()} />
        <Button
          text={copied === value ? t("Copied") : t("Copy")}
          aria-describedby={id}
          aria-live="polite"
          onClick={copy}
        />
      </div>
    </div>
  );
}
