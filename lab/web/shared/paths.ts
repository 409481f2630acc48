export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Empty at the top. */
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
