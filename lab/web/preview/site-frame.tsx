import { useEffect, useRef, useState } from "preact/hooks";
import { type PortPage, PREVIEW_SANDBOX } from "../../../common/port.js";
import type { PreviewNews } from "../../server/http/api.js";
import { useWindowEvent } from "../shared/hooks.js";
import { openSocket } from "../shared/live.js";
import { Notice, Problem } from "../shared/notice.js";
import { t } from "../shared/words.js";

interface Props {
  socketPath: string;
  /** It is loaded again for each new object. */
  page: PortPage;
  /** The frame has asked for this page. */
  onVisit(page: PortPage): void;
}

/** The learner's site, for as long as the socket is open. */
export function SiteFrame({ socketPath, page, onVisit }: Props) {
  const [prefix, setPrefix] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const frame = useRef<HTMLIFrameElement>(null);
  const path = useRef(page.path);
  const retry = useRef<() => void>(null);
  useEffect(() => {
    let isRefused = false;
    const socket = openSocket(socketPath, () => isRefused);
    retry.current = () => isRefused && socket.reconnect();
    socket.onmessage = ({ data }) => {
      const news: PreviewNews = JSON.parse(data);
      isRefused = "fix" in news;
      setProblem("fix" in news ? `${news.message} ${news.fix}` : undefined);
      if ("prefix" in news) setPrefix(news.prefix);
      if ("path" in news) {
        path.current = news.path;
        onVisit({ ...page, path: news.path });
      }
    };
    socket.onclose = () => setPrefix(undefined);
    return () => {
      socket.onclose = null;
      socket.close();
    };
  }, [socketPath]);
  useEffect(() => {
    path.current = page.path;
    retry.current?.();
  }, [page]);
  useEffect(() => {
    if (frame.current) frame.current.src = prefix + path.current;
  }, [prefix, page]);
  useWindowEvent("securitypolicyviolation", () =>
    setProblem(t("The page tried to go outside this port, which a preview does not allow. Press Open to go back.")),
  );
  return (
    <>
      <Problem text={problem} />
      {prefix ? (
        <iframe ref={frame} title={t("Preview")} sandbox={PREVIEW_SANDBOX} />
      ) : (
        <Notice text={!problem && t("Connecting…")} role="status" />
      )}
    </>
  );
}
