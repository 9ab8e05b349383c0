import { formatCount } from "./format";

/** From the first tile up to, but without, the second. */
type Range = readonly [number, number];

/** A set of tile numbers. It is held as ranges, and never changes. */
export class TileSet {
  static readonly empty = new TileSet([]);
  readonly size: number;

  /** The ranges rise, and no two touch. */
  private constructor(readonly ranges: readonly Range[]) {
    this.size = ranges.reduce((sum, [begin, end]) => sum + end - begin, 0);
  }

  static ofRanges(ranges: readonly Range[]): TileSet {
    const merged: [number, number][] = [];
    for (const [begin, end] of [...ranges].sort((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      if (last && begin <= last[1]) last[1] = Math.max(last[1], end);
      else if (begin < end) merged.push([begin, end]);
    }
    return new TileSet(merged);
  }

  static range(begin: number, end: number): TileSet {
    return TileSet.ofRanges([[begin, end]]);
  }

  static of(tiles: Iterable<number>): TileSet {
    return TileSet.ofRanges(Array.from(tiles, (tile) => [tile, tile + 1]));
  }

  static union(sets: readonly TileSet[]): TileSet {
    return TileSet.ofRanges(sets.flatMap((set) => set.ranges));
  }

  /** Reads `0-3,7`. Gives nothing for other text, or for a tile that is not below `count`. */
  static parse(text: string, count = Infinity): TileSet | undefined {
    const ranges: Range[] = [];
    for (const part of text.trim() ? text.split(",") : []) {
      const match = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part);
      const first = Number(match?.[1]);
      const last = Number(match?.[2] ?? first);
      if (!(first <= last && last < count)) return undefined;
      ranges.push([first, last + 1]);
    }
    return TileSet.ofRanges(ranges);
  }

  get first(): number | undefined {
    return this.ranges[0]?.[0];
  }

  has(tile: number): boolean {
    return this.ranges.some(([begin, end]) => begin <= tile && tile < end);
  }

  minus(other: TileSet): TileSet {
    const left: Range[] = [];
    for (let [begin, end] of this.ranges) {
      for (const [from, to] of other.ranges) {
        if (from >= end) break;
        if (to <= begin) continue;
        left.push([begin, from]);
        begin = to;
      }
      left.push([begin, end]);
    }
    return TileSet.ofRanges(left.filter(([begin, end]) => begin < end));
  }

  intersect(other: TileSet): TileSet {
    return this.minus(this.minus(other));
  }

  *[Symbol.iterator](): Iterator<number> {
    for (const [begin, end] of this.ranges) for (let tile = begin; tile < end; ++tile) yield tile;
  }

  toString(): string {
    return this.ranges
      .map(([begin, end]) => (end - begin > 1 ? `${begin}-${end - 1}` : begin))
      .join(",");
  }

  /** Such as `tile 7` or `tiles 0-3,7`. A ragged set is cut short. */
  describe(): string {
    if (this.size < 2) return this.size ? `tile ${this}` : "no tile";
    if (this.ranges.length <= 4) return `tiles ${this}`;
    return `tiles ${new TileSet(this.ranges.slice(0, 3))},… (${formatCount(this.size, "tile")})`;
  }
}

export interface Group {
  tiles: TileSet;
}

export const findGroup = <T extends Group>(groups: readonly T[], tile: number) =>
  groups.find((group) => group.tiles.has(tile));

export const tilesOf = (groups: readonly Group[]) =>
  TileSet.union(groups.map((group) => group.tiles));

/** Each tile's group, by the tile's number. */
export function indexByTile<T extends Group>(groups: readonly T[]): (T | undefined)[] {
  const index: T[] = [];
  for (const group of groups) for (const tile of group.tiles) index[tile] = group;
  return index;
}
