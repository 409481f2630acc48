const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 8000;

interface Listeners {
  onOpen?(): void;
  onMessage(data: string | ArrayBuffer): void;
  /** Says whether to connect again. */
  onClose(code: number): boolean;
}

export interface KeptSocket {
  send(message: object): void;
  close(): void;
}

/** A socket that connects again when it drops. */
export function keepSocket(path: string, { onOpen, onMessage, onClose }: Listeners): KeptSocket {
  let socket: WebSocket;
  let retry: number | undefined;
  let delay = FIRST_RETRY_MS;
  const connect = (): void => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => onOpen?.();
    socket.onmessage = ({ data }) => {
      delay = FIRST_RETRY_MS;
      onMessage(data);
    };
    socket.onclose = ({ code }) => {
      if (!onClose(code)) return;
      // The jitter keeps a whole class from coming back in the same instant.
      retry = window.setTimeout(connect, delay * (0.5 + Math.random()));
      delay = Math.min(delay * 2, LAST_RETRY_MS);
    };
  };
  connect();
  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
    },
  };
}
