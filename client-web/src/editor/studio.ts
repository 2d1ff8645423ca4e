// What every part of the editor's page shares.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Checker } from "./checker";
import type { Desk } from "./desk";
import type { Pencil } from "./pencil";

export interface Studio {
  readonly hostKey: string;
  readonly desk: Desk;
  readonly checker: Checker;
  /** Absent while there is no table to draw on. */
  readonly pencil?: Pencil;
}

export const StudioContext = createContext<Studio | undefined>(undefined);

export const useStudio = () => useContext(StudioContext) as Studio;
