import type { Traffic } from "../report";
import { TileSet } from "../tiles";

/** Tiles in a row, each of which has sent `bytes` to one tile. */
export interface Flow {
  first: number;
  count: number;
  receiver: number;
  bytes: number;
}

/** Those that start or end on a selected tile, or with no selection all. */
export function listFlows({ receivers }: Traffic, selection: TileSet): Flow[] {
  const flows: Flow[] = [];
  for (const { tiles, senders } of receivers) {
    for (const receiver of tiles) {
      const wantsAll = !selection.size || selection.has(receiver);
      for (let index = 0; index < senders.length; index += 3) {
        const [offset = 0, count = 0, bytes = 0] = senders.slice(index, index + 3);
        const [begin, end] = [receiver + offset, receiver + offset + count];
        for (const [from, to] of wantsAll ? [[begin, end] as const] : selection.ranges) {
          const [first, last] = [Math.max(begin, from), Math.min(end, to)];
          if (first < last) flows.push({ first, count: last - first, receiver, bytes });
        }
      }
    }
  }
  return flows;
}

export const sendersOf = ({ first, count }: Flow) => TileSet.range(first, first + count);

export function listTiles(flows: readonly Flow[]): number[] {
  const ends = flows.flatMap(({ first, count, receiver }) => [
    [first, first + count] as const,
    [receiver, receiver + 1] as const,
  ]);
  return [...TileSet.ofRanges(ends)];
}

/** The bytes from each row of tiles to each column, with `perCell` tiles in each. */
export function sumCells(flows: readonly Flow[], tiles: readonly number[], perCell: number) {
  const side = Math.ceil(tiles.length / perCell);
  const cellOf: number[] = [];
  for (const [index, tile] of tiles.entries()) cellOf[tile] = Math.floor(index / perCell);
  const cells = new Float64Array(side * side);
  for (const { first, count, receiver, bytes } of flows) {
    for (let sender = first; sender < first + count; ++sender) {
      const at = (cellOf[sender] ?? 0) * side + (cellOf[receiver] ?? 0);
      cells[at] = (cells[at] ?? 0) + bytes;
    }
  }
  return { side, cells };
}
