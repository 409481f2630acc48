import ReconnectingWebSocket from "partysocket/ws";

const FIRST_RETRY_MS = 500;

/** A socket that connects again when it drops, unless `isFinal` says otherwise of the server's own close code. */
export function openSocket(path: string, isFinal = (_code: number): boolean => false): ReconnectingWebSocket {
  const socket = new ReconnectingWebSocket(`${location.origin.replace("http", "ws")}${path}`, [], {
    // The jitter keeps a whole class from coming back in the same instant.
    minReconnectionDelay: FIRST_RETRY_MS * (0.5 + Math.random()),
    maxReconnectionDelay: 8000,
    reconnectionDelayGrowFactor: 2,
    connectionTimeout: 30_000,
    // Keys that were typed at a dead connection must not run later.
    maxEnqueuedMessages: 0,
    // For a failed attempt the library makes up an event, with the code of a normal close.
    shouldReconnectOnClose: (event) => !(event.isTrusted && isFinal(event.code)),
  });
  socket.binaryType = "arraybuffer";
  return socket;
}
