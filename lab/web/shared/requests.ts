import { useEffect, useState } from "preact/hooks";
import type { Revision } from "../../server/http/api.js";
import { messageOf, podUrl, request } from "./http.js";

/** Reads `url`, and again whenever `revision` changes. The last answer stays while the next is on its way. */
export function useFetched<Value>(url: string, revision?: unknown): { value?: Value; error?: string } {
  const [answer, setAnswer] = useState<{ url: string; value?: Value; error?: string }>();
  useEffect(() => {
    let wanted = true;
    request<Value>("GET", url).then(
      (value) => wanted && setAnswer({ url, value }),
      (error) =>
        wanted && setAnswer((before) => ({ ...(before?.url === url && before), url, error: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [url, revision]);
  return answer?.url === url ? answer : {};
}

const POLL_MS = 2000;

/** Changes whenever the pod's workspace does, however that came about. A page in the background does not ask. */
export function useRevision(id: string): string | undefined {
  const [revision, setRevision] = useState<string>();
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout>;
    const look = async (): Promise<void> => {
      const now = document.hidden
        ? undefined
        : await request<Revision>("GET", podUrl(id, "revision")).catch((error) => ({ revision: messageOf(error) }));
      if (!wanted) return;
      if (now) setRevision(now.revision);
      timer = setTimeout(look, POLL_MS);
    };
    void look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id]);
  return revision;
}

/** Tracks work that a button starts. Its error goes when `circumstances` change, since its cause may have. */
export function useTask(circumstances?: unknown) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  useEffect(() => setError(undefined), [circumstances]);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    await work().catch((failure) => setError(messageOf(failure)));
    setBusy(false);
  };
  return { busy, error, run };
}
