import { useState } from "preact/hooks";
import type { FileList } from "../../server/http/api.js";
import { folderOf, nameOf } from "./paths.js";
import { t } from "./words.js";

export type Entry = FileList["files"][number];

interface Props {
  files: Entry[];
  selected?: string;
  onOpen(path: string): void;
  /** Gives each entry a button that leads to what can be done with it. */
  onActions?(entry: Entry): void;
}

interface BranchProps extends Omit<Props, "files"> {
  folders: Map<string, Entry[]>;
  path: string;
}

function Actions({ entry, onActions }: Pick<Props, "onActions"> & { entry: Entry }) {
  const label = t("Actions for {path}", { path: entry.path });
  return onActions ? (
    <button type="button" class="more" aria-label={label} title={label} onClick={() => onActions(entry)}>
      ⋯
    </button>
  ) : null;
}

function Folder(props: BranchProps) {
  const { path, selected } = props;
  // A choice holds until another file is opened inside, which must come into view.
  const [choice, setChoice] = useState<{ open: boolean; selected?: string }>();
  const holdsSelected = selected?.startsWith(`${path}/`);
  const open = holdsSelected && choice?.selected !== selected ? true : (choice?.open ?? false);
  return (
    <>
      <button type="button" aria-expanded={open} title={path} onClick={() => setChoice({ open: !open, selected })}>
        {nameOf(path)}/
      </button>
      <Actions entry={{ path, type: "directory" }} onActions={props.onActions} />
      {open && <Branch {...props} />}
    </>
  );
}

function Branch(props: BranchProps) {
  const entries = props.folders.get(props.path) ?? [];
  const isFolder = ({ type }: Entry): number => Number(type === "directory");
  return (
    <ul class="plain">
      {entries
        .toSorted((left, right) => isFolder(right) - isFolder(left))
        .map(({ path, type }) => (
          <li key={path}>
            {type === "directory" ? (
              <Folder {...props} path={path} />
            ) : (
              <>
                <button
                  type="button"
                  title={path}
                  aria-current={path === props.selected}
                  onClick={() => props.onOpen(path)}
                >
                  {nameOf(path)}
                </button>
                <Actions entry={{ path, type }} onActions={props.onActions} />
              </>
            )}
          </li>
        ))}
    </ul>
  );
}

export function FileTree({ files, ...rest }: Props) {
  const folders = new Map<string, Entry[]>();
  for (const entry of files.filter(({ path }) => nameOf(path) !== "__pycache__")) {
    const parent = folderOf(entry.path);
    if (!folders.has(parent)) folders.set(parent, []);
    folders.get(parent)?.push(entry);
  }
  return (
    <div class="tree">
      {files.length === 0 ? <p class="muted">{t("No files yet.")}</p> : <Branch {...rest} folders={folders} path="" />}
    </div>
  );
}
