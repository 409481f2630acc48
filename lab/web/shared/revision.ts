import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Revision } from "../../server/http/api.js";
import { openSocket } from "./live.js";

const isHidden = signal(document.hidden);
document.addEventListener("visibilitychange", () => {
  isHidden.value = document.hidden;
});

/** Changes whenever a pod's workspace does, however that came about. A page in the background has no pod watched. */
export function useRevision(socketPath: string): string | undefined {
  const [revision, setRevision] = useState<string>();
  const isWanted = !isHidden.value;
  useEffect(() => {
    if (!isWanted) return;
    const socket = openSocket(socketPath);
    socket.onmessage = ({ data }) => setRevision((JSON.parse(data) as Revision).revision);
    return () => socket.close();
  }, [socketPath, isWanted]);
  return revision;
}
