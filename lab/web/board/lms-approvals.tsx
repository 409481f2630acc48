// What only the instructor can say of an LMS: which course is theirs, and who else is an instructor.
import type { PlatformStatus } from "../../lti/status.js";
import { Button } from "../shared/controls.js";
import { Dialog, DialogButton, primary } from "../shared/dialog.js";
import { request, useTask } from "../shared/http.js";
import { Table } from "../shared/layout.js";
import { Problem } from "../shared/notice.js";
import { timeIn } from "../shared/time.js";
import { useBoard } from "./context.js";

interface Props {
  platform: PlatformStatus;
  onChange(): void;
}

export function questionIn(platforms: PlatformStatus[]): string | undefined {
  if (platforms.some(({ requests }) => requests.length > 0)) return "A course of the LMS waits for your approval.";
  if (platforms.some(({ unknownTeachers }) => unknownTeachers.length > 0))
    return "The LMS has not said whether a teacher is an instructor or a TA.";
  return undefined;
}

export function CourseRequests({ platform: { key, requests }, onChange }: Props) {
  const { zone } = useBoard();
  if (requests.length === 0) return <p>No course gets in yet. Open lab from yours, and then approve it here.</p>;
  const askFirst = ({ id, title, teacher }: PlatformStatus["requests"][number], close: () => void) => {
    const approve = () => request("POST", "/api/class/lms/approve", { platform: key, id }).then(close).then(onChange);
    return (
      <Dialog title={`Approve ${title || `the course ${id}`}`} choices={[primary("Approve", approve)]} onClose={close}>
        <p>
          It has the id {id}, and was opened by {teacher}. Its members join this class, and its instructors get the
          whole board, with everyone's work and points.
        </p>
      </Dialog>
    );
  };
  return (
    <>
      <p>No course gets in yet. Any teacher of the LMS can ask, so approve only your own.</p>
      <Table headings={["Course", "Id", "Opened by", "When", "Approval"]}>
        {requests.map((each) => (
          <tr key={each.id}>
            <td>{each.title}</td>
            <td>{each.id}</td>
            <td>{each.teacher}</td>
            <td>{timeIn(zone, each.at)}</td>
            <td>
              <DialogButton text="Approve…" dialog={(close) => askFirst(each, close)} />
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

export function UnknownTeachers({ platform: { unknownTeachers }, onChange }: Props) {
  const { busy, error, run } = useTask();
  if (unknownTeachers.length === 0) return null;
  const decide = (id: string, role: "instructor" | "ta"): Promise<void> =>
    run(() => request("POST", "/api/class/lms/role", { id, role }).then(onChange));
  return (
    <>
      <p>The LMS has not said whether these teachers are instructors. They have a TA's rights until you do.</p>
      <Table headings={["Teacher", "Rights"]}>
        {unknownTeachers.map((id) => (
          <tr key={id}>
            <td>{id}</td>
            <td>
              <Button text="Make instructor" busy={busy} onClick={() => decide(id, "instructor")} />{" "}
              <Button text="Keep as TA" busy={busy} onClick={() => decide(id, "ta")} />
            </td>
          </tr>
        ))}
      </Table>
      <Problem text={error} />
    </>
  );
}
