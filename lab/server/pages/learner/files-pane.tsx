import { useState } from "preact/hooks";
import type { FileList } from "../../http/api.js";
import { Dialog } from "../shared/dialog.js";
import { FileTree } from "../shared/file-tree.js";
import { podUrl } from "../shared/http.js";
import { inWorkspace } from "../shared/paths.js";
import { Problem } from "../shared/problem.js";
import { useFetched } from "../shared/requests.js";
import type { Buffers } from "./buffers.js";

interface Props {
  id: string;
  root: string;
  revision: string;
  buffers: Buffers;
}

export function FilesPane({ id, root, revision, buffers }: Props) {
  const { value, error } = useFetched<FileList>(podUrl(id, "files"), revision);
  const [naming, setNaming] = useState(false);
  const create = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const path = String(new FormData(event.target as HTMLFormElement).get("path")).trim();
    setNaming(false);
    const opened = (await buffers.open(inWorkspace(root, path))) && buffers.active;
    if (opened && !opened.exists) await buffers.save(opened);
  };
  return (
    <section class="files" aria-label="Files">
      <div class="bar">
        <h2 class="grow">Files</h2>
        <button type="button" class="quiet" onClick={() => setNaming(true)}>
          New file
        </button>
      </div>
      <Problem text={error} />
      {value && <FileTree files={value.files} selected={buffers.active?.path} onOpen={(path) => buffers.open(path)} />}
      {naming && (
        <Dialog title="New file" onClose={() => setNaming(false)}>
          <form onSubmit={create}>
            <label class="row">
              Path in {root}
              <input class="grow" name="path" placeholder="folder/file.txt" autocomplete="off" required />
            </label>
            <div class="choices">
              <button type="button" onClick={() => setNaming(false)}>
                Cancel
              </button>
              <button type="submit" class="primary">
                Create
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </section>
  );
}
