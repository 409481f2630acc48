/** A report may name a file of the workspace by its full path. */
export function inWorkspace(root: string, path: string): string {
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
