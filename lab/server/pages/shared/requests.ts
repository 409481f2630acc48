import { useEffect, useState } from "preact/hooks";
import { messageOf, request } from "./http.js";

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

/** Tracks work that a button starts. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    await work().catch((failure) => setError(messageOf(failure)));
    setBusy(false);
  };
  return { busy, error, run };
}
