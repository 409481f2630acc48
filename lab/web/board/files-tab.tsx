import { useEffect, useRef } from "preact/hooks";
import type { FileList, FileView } from "../../server/http/api.js";
import { FileTree } from "../shared/file-tree.js";
import { podUrl, useFetched } from "../shared/http.js";
import { Problem } from "../shared/notice.js";
import type { PodSource } from "./context.js";

export interface Place {
  path: string;
  line?: number;
}

const marked = (text: string, line: number) =>
  text.split(/(?<=\n)/).map((each, index) => (index + 1 === line ? <mark key="line">{each}</mark> : each));

function FileText({ id, revision, path, line }: PodSource & Place) {
  const { value, error } = useFetched<FileView>(podUrl(id, "file", { path }), revision);
  const card = useRef<HTMLDivElement>(null);
  const loaded = value !== undefined;
  useEffect(() => {
    (card.current?.querySelector("mark") ?? card.current)?.scrollIntoView({ block: "nearest" });
  }, [loaded, path, line]);
  return (
    <div ref={card} class="card">
      <h3>{path}</h3>
      <Problem text={error} />
      <pre>{line ? marked(value?.text ?? "", line) : value?.text}</pre>
    </div>
  );
}

export function FilesTab({ place, onOpen, ...source }: PodSource & { place?: Place; onOpen(path: string): void }) {
  const { value, error } = useFetched<FileList>(podUrl(source.id, "files"), source.revision);
  return (
    <>
      <Problem text={error} />
      {value && <FileTree files={value.files} selected={place?.path} onOpen={onOpen} />}
      {place && (value || error) && <FileText {...source} {...place} />}
    </>
  );
}
