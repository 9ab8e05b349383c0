import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Address, Go } from "./address";
import type { Report } from "./report";
import type { TileSet } from "./tiles";

/** What every view is given. */
export interface Page {
  report: Report;
  address: Address;
  go: Go;
  isDark: boolean;
  /** The tiles that the reader has chosen. It is empty at first. */
  selection: TileSet;
  /** The selection, or without one all the report's tiles. */
  scope: TileSet;
  /** The tile for a view that shows only one. */
  tile: number;
  select(tiles: TileSet, minor?: boolean): void;
}

export const PageContext = createContext<Page>(undefined as never);

export const usePage = () => useContext(PageContext);
