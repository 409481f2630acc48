import { framed } from "./sign-in.js";

/**
 * The properties of a link to the tab that shows a pod's ports. `url` is a page there, as the pod would name it.
 * An LMS's frame has a sign-in that no tab shares, so there the link stays in the frame.
 */
export function previewLink(role: "learner" | "staff", pod: string, url?: string) {
  const query = new URLSearchParams({ pod, ...(url && { url }) });
  return { href: `${role === "staff" ? "/board" : ""}/preview?${query}`, target: framed ? "_self" : "_blank" };
}
