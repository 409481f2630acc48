import { useState } from "preact/hooks";
import type { FileList } from "../../server/http/api.js";
import { Button } from "./controls.js";
import { t } from "./words.js";

export type Entry = FileList["files"][number];

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Empty at the top. */
const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

interface Props {
  files: Entry[];
  selected?: string;
  onOpen(path: string): void;
  /** Hears of a click on a folder, which also opens or closes it. */
  onToggle?(path: string): void;
  /** Gives each entry a button that leads to what can be done with it. */
  onActions?(entry: Entry): void;
}

interface BranchProps extends Omit<Props, "files"> {
  folders: Map<string, Entry[]>;
  path: string;
}

function Actions({ entry, onActions }: Pick<Props, "onActions"> & { entry: Entry }) {
  const label = t("Actions for {path}", { path: entry.path });
  return (
    onActions && <Button text="⋯" class="more" aria-label={label} title={label} onClick={() => onActions(entry)} />
  );
}

function Folder(props: BranchProps) {
  const { path, selected } = props;
  // A choice holds until another file is opened inside, which must come into view.
  const [choice, setChoice] = useState<{ open: boolean; selected?: string }>();
  const holdsSelected = selected?.startsWith(`${path}/`);
  const open = holdsSelected && choice?.selected !== selected ? true : (choice?.open ?? false);
  const toggle = (): void => {
    setChoice({ open: !open, selected });
    props.onToggle?.(path);
  };
  return (
    <li>
      <Button
        text={`${nameOf(path)}/`}
        title={path}
        aria-expanded={open}
        aria-current={path === selected}
        onClick={toggle}
      />
      <Actions entry={{ path, type: "directory" }} onActions={props.onActions} />
      {open && <Branch {...props} />}
    </li>
  );
}

function Branch(props: BranchProps) {
  const { folders, selected, onOpen, onActions } = props;
  const entries = folders.get(props.path) ?? [];
  const isFolder = ({ type }: Entry): boolean => type === "directory";
  const files = entries.filter((entry) => !isFolder(entry));
  return (
    <ul class="plain">
      {entries.filter(isFolder).map(({ path }) => (
        <Folder key={path} {...props} path={path} />
      ))}
      {files.map(({ path, type }) => (
        <li key={path}>
          <Button text={nameOf(path)} title={path} aria-current={path === selected} onClick={() => onOpen(path)} />
          <Actions entry={{ path, type }} onActions={onActions} />
        </li>
      ))}
    </ul>
  );
}

export function FileTree({ files, ...rest }: Props) {
  const shown = files.filter(({ path }) => nameOf(path) !== "__pycache__");
  const folders = Map.groupBy(shown, ({ path }) => folderOf(path));
  return (
    <div class="tree scrolls">
      {files.length === 0 ? <p class="muted">{t("No files yet.")}</p> : <Branch {...rest} folders={folders} path="" />}
    </div>
  );
}
