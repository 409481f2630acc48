import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Buffers } from "./buffers.js";

/** What every part of an exercise's page knows. */
export interface Pod {
  id: string;
  /** The workspace's folder. */
  root: string;
  machines: string[];
  zone?: string;
  language: string;
  buffers: Buffers;
  /** Changes when the cause of an error may have gone. */
  circumstances: string;
  /** Changes when the files may have. */
  revision: string;
  /** Also changes when the snapshots or the machines may have. */
  podRevision: unknown;
}

export const PodContext = createContext<Pod | undefined>(undefined);

export const usePod = () => useContext(PodContext) as Pod;
