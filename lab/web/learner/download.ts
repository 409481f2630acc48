import { podUrl, saveAs, send } from "../shared/http.js";

/** A file as it is, and a folder as a tar.gz. The empty path is the whole workspace. */
export async function download(id: string, path: string, snapshot?: string): Promise<void> {
  const response = await send("GET", podUrl(id, "download", { path, ...(snapshot && { snapshot }) }));
  await saveAs(decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? ""), response);
}
