import { type axisLeft, range, scaleLinear, tickStep } from "d3";

/** An axis along which `tiles` lie in order, each with an equal part of `length`. */
export function makeTileAxis(
  make: typeof axisLeft,
  tiles: readonly number[],
  length: number,
  spacing: number,
) {
  const step = Math.max(1, tickStep(0, tiles.length, length / spacing));
  return make(scaleLinear([-0.5, tiles.length - 0.5], [0, length]))
    .tickValues(range(0, tiles.length, step))
    .tickFormat((index) => `${tiles[Number(index)]}`)
    .tickSize(3);
}

/** The one of `tiles` that lies at `position` on such an axis. */
export function findTileAt(tiles: readonly number[], length: number, position: number): number {
  const index = Math.floor((position / length) * tiles.length);
  return tiles[Math.min(Math.max(index, 0), tiles.length - 1)] ?? 0;
}
