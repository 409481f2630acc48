import "@xterm/xterm/css/xterm.css";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import type { Refusal, TerminalMessage } from "../../http/api.js";
import { openSocket } from "../shared/socket.js";
import { terminalDocument } from "./terminal-document.js";

const SHELL_ENDED = 1000;
const ACTIVITY_DELAY_MS = 1000;

interface Listeners {
  /** With no text once the shell is usable. */
  onNotice(text?: string): void;
  onActivity(): void;
}

function createTerminal(parent: HTMLElement): Terminal {
  const style = getComputedStyle(parent);
  const terminal = new Terminal({
    documentOverride: terminalDocument,
    fontFamily: style.getPropertyValue("--mono"),
    fontSize: 13,
    scrollback: 5000,
    minimumContrastRatio: 4.5,
    theme: { background: style.backgroundColor, foreground: style.color },
  });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.open(parent);
  fit.fit();
  new ResizeObserver(() => fit.fit()).observe(parent);
  terminal.attachCustomKeyEventHandler(({ key, shiftKey, ctrlKey }) => {
    const leaves = key === "Tab" && shiftKey;
    const copies = key === "c" && ctrlKey && terminal.hasSelection();
    return !leaves && !copies;
  });
  // Or a forgotten selection would keep Ctrl+C from interrupting.
  parent.addEventListener("copy", () => setTimeout(() => terminal.clearSelection()));
  return terminal;
}

/** Typing on a line is no activity; a new line, a prompt, or leaving a full-screen program is. */
function watchActivity(terminal: Terminal, onActivity: () => void): void {
  let scheduled = false;
  let column = 0;
  const note = (): void => {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      onActivity();
    }, ACTIVITY_DELAY_MS);
  };
  terminal.onLineFeed(note);
  terminal.buffer.onBufferChange(note);
  terminal.onWriteParsed(() => {
    const { cursorX } = terminal.buffer.active;
    if (column === 0 && cursorX > 0) note();
    column = cursorX;
  });
}

/** Shows the pod's shell in `parent`, for the life of the page. */
export function attachTerminal(parent: HTMLElement, path: string, { onNotice, onActivity }: Listeners): void {
  const terminal = createTerminal(parent);
  let phase: "waiting" | "replaying" | "live" | "ended" = "waiting";
  let refusal: string | undefined;

  const send = (message: TerminalMessage): void => void socket.send(JSON.stringify(message));
  const sendSize = (): void => send({ columns: terminal.cols, rows: terminal.rows });
  const replay = (output: Uint8Array): void => {
    phase = "replaying";
    refusal = undefined;
    terminal.reset();
    terminal.write(output, () => {
      if (phase !== "replaying") return;
      phase = "live";
      onNotice();
    });
  };
  const socket = openSocket(path, (code) => code === SHELL_ENDED || refusal !== undefined);
  socket.onopen = sendSize;
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") {
      const { message, fix }: Refusal = JSON.parse(data);
      refusal = `${message} ${fix}`;
    } else if (phase === "waiting") replay(new Uint8Array(data));
    else terminal.write(new Uint8Array(data));
  };
  socket.onclose = () => {
    const ended = !socket.shouldReconnect;
    phase = ended ? "ended" : "waiting";
    onNotice(ended ? `${refusal ?? "The shell has ended."} Press Enter here for a new shell.` : "Reconnecting…");
    onActivity();
  };

  terminal.onResize(sendSize);
  terminal.onData((input) => {
    // During a replay, the terminal answers queries that old programs made; the shell must not get those.
    if (phase === "live") send({ input });
    if (phase === "ended" && input === "\r") {
      phase = "waiting";
      refusal = undefined;
      onNotice("Connecting…");
      socket.reconnect();
    }
  });
  watchActivity(terminal, onActivity);
}
