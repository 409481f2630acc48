import { useState } from "preact/hooks";
import { MAX_PORT, originOf, POD_HOST, type PortPage, portPageAt } from "../../../common/port.js";
import { Reason } from "../board/verbs.js";
import { go } from "../shared/address.js";
import { Button, Field, Form, Select, type Typed, VERBATIM } from "../shared/controls.js";
import { useTitle } from "../shared/hooks.js";
import { Notice } from "../shared/notice.js";
import { framed, session } from "../shared/sign-in.js";
import { t } from "../shared/words.js";
import { SiteFrame } from "./site-frame.js";

interface Props {
  pod: string;
  machines: string[];
  /** Empty if no port has been chosen. */
  firstUrl: string;
  isStaff: boolean;
}

function socketPath({ pod, isStaff }: Props, { host, port }: PortPage, reason: string): string {
  const query = new URLSearchParams({ host, port: String(port) });
  return isStaff
    ? `/api/class/preview?${query}&${new URLSearchParams({ pod, reason })}`
    : `/api/pods/${encodeURIComponent(pod)}/preview?${query}&lang=${document.documentElement.lang}`;
}

/** In a course, a pod's name is ID+EXERCISE. */
function wayBack({ pod, isStaff }: Props): string {
  const exercise = session.peek()?.isCourse && pod.split("+").at(-1);
  return `${isStaff ? "/board" : "/"}${exercise ? `?${new URLSearchParams({ exercise })}` : ""}`;
}

export function Page(props: Props) {
  const { pod, machines, firstUrl, isStaff } = props;
  const first = portPageAt(firstUrl);
  const [fields, setFields] = useState({
    host: first?.host ?? POD_HOST,
    port: String(first?.port ?? ""),
    path: first?.path ?? "/",
  });
  const change = (changed: Partial<typeof fields>): void => setFields((before) => ({ ...before, ...changed }));
  // A visit of staff is logged, so it takes their own click, and no link can begin one.
  const [shown, setShown] = useState(first && !isStaff ? { page: first, reason: "" } : undefined);
  const open = ({ reason = "" }: Typed): void => {
    const page = portPageAt(`http://${fields.host}:${Number(fields.port)}/${fields.path.replace(/^\//, "")}`);
    if (page) setShown({ page, reason });
  };
  const follow = (page: PortPage): void => {
    change({ path: page.path });
    go({ url: originOf(page) + page.path }, "replaceState");
  };
  const title = shown ? `${shown.page.host}:${shown.page.port}` : t("Open a port");
  useTitle(title);
  return (
    <>
      <header class="masthead">
        {framed && <a href={wayBack(props)}>{t("Back to the lab")}</a>}
        <h1>{isStaff ? `Ports of ${pod}` : t("Preview")}</h1>
        <Form class="row grow address" onSubmit={open}>
          <Select
            label={t("Machine")}
            labelled="hidden"
            options={[[POD_HOST, t("Pod")], ...machines]}
            value={fields.host}
            onValue={(host) => change({ host })}
          />
          <Field
            label={t("Port")}
            inline
            type="number"
            required
            min={1}
            max={MAX_PORT}
            value={fields.port}
            onInput={(event) => change({ port: event.currentTarget.value })}
          />
          <Field
            label={t("Path")}
            inline
            {...VERBATIM}
            value={fields.path}
            onInput={(event) => change({ path: event.currentTarget.value })}
          />
          {isStaff && <Reason />}
          <Button text={t("Open")} type="submit" class="primary" />
        </Form>
      </header>
      <Notice
        text={isStaff && "All that is below this line is the learner's own. Never paste a link or a password there."}
      />
      <main class="site">
        {shown ? (
          <SiteFrame
            key={`${title} ${shown.reason}`}
            socketPath={socketPath(props, shown.page, shown.reason)}
            page={shown.page}
            onVisit={follow}
          />
        ) : (
          <p class="gate muted">{t("Choose the pod or a machine, and the port on which its web server listens.")}</p>
        )}
      </main>
    </>
  );
}
