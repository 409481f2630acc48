import { useEffect, useRef, useState } from "preact/hooks";
import { podUrl } from "../shared/http.js";
import { attachTerminal } from "./terminal.js";

export function TerminalPane({ id, onActivity }: { id: string; onActivity(): void }) {
  const screen = useRef<HTMLDivElement>(null);
  const [notice, setNotice] = useState<string | undefined>("Connecting…");
  const [tall, setTall] = useState(false);
  useEffect(() => {
    if (screen.current) attachTerminal(screen.current, podUrl(id, "terminal"), { onNotice: setNotice, onActivity });
  }, [id, onActivity]);
  return (
    <section class={tall ? "shell tall" : "shell"} aria-label="Terminal">
      <div class="bar">
        <h2 class="grow">Terminal</h2>
        <span class="muted">Shift+Tab leaves the terminal</span>
        <button type="button" class="quiet" onClick={() => setTall(!tall)}>
          {tall ? "Shrink" : "Enlarge"}
        </button>
      </div>
      <div ref={screen} class="screen" />
      <div class="shell-notice" role="status">
        {notice && <p class="notice">{notice}</p>}
      </div>
    </section>
  );
}
