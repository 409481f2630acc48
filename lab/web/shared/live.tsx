import { useEffect, useState } from "preact/hooks";
import type { Role } from "../../server/http/api.js";
import { isRefused, request } from "./http.js";
import { Notice } from "./notice.js";
import { openSocket } from "./socket.js";
import { t } from "./words.js";

type Connection = "live" | "lost" | "signed-out";

/** The last value that a live socket sent. */
export function useLive<Value>(path: string, role: Role) {
  const [value, setValue] = useState<Value>();
  const [connection, setConnection] = useState<Connection>("live");
  useEffect(() => {
    const socket = openSocket(path);
    socket.onmessage = ({ data }) => {
      setValue(JSON.parse(String(data)));
      setConnection("live");
    };
    socket.onclose = () => {
      setConnection((before) => (before === "live" ? "lost" : before));
      // A browser does not tell why a socket was refused.
      request("GET", `/api/session/${role}`).catch((error) => {
        if (isRefused(error, 401)) setConnection("signed-out");
      });
    };
    return () => {
      socket.onclose = null;
      socket.close();
    };
  }, [path, role]);
  return { value, setValue, connection };
}

export function ConnectionBanner({ connection }: { connection: Connection }) {
  const texts = {
    live: undefined,
    lost: t("The connection to the server is lost, so this page may be out of date. Reconnecting…"),
    "signed-out": t(
      "You are signed out, or your link was revoked. Open a valid link in a new tab, and this page will carry on.",
    ),
  };
  return <Notice text={texts[connection]} role="alert" />;
}
