// The cycles of the selected tiles, for the flame graph and the source.

import { useMemo } from "preact/hooks";
import { usePage } from "../page";
import type { CostFrame, Costs } from "../report";
import { type TileSet, tilesOf } from "../tiles";
import { TilesLink } from "../widgets/Links";

export interface Spending {
  frames: CostFrame[];
  /** The cycles in each frame itself. */
  cycles: Float64Array;
  total: number;
  /** They are more than were asked for, if the page has some only together with others. */
  tiles: TileSet;
}

const none: Costs = { frames: [], groups: [], ticks_per_cycle: 1 };

function addUp({ frames, groups, ticks_per_cycle }: Costs, scope: TileSet): Spending {
  const cycles = new Float64Array(frames.length);
  const parts = groups.map((group) => {
    const wanted = group.tiles.intersect(scope);
    return { group, tiles: group.alike || !wanted.size ? wanted : group.tiles };
  });
  for (const { group, tiles } of parts) {
    const factor = (group.alike ? tiles.size : 1) / ticks_per_cycle;
    for (let index = 0; tiles.size && index < group.ticks.length; index += 2) {
      const frame = group.ticks[index] ?? 0;
      cycles[frame] = (cycles[frame] ?? 0) + factor * (group.ticks[index + 1] ?? 0);
    }
  }
  return { frames, cycles, total: cycles.reduce((a, b) => a + b, 0), tiles: tilesOf(parts) };
}

export function useSpending(): Spending {
  const { report, scope } = usePage();
  return useMemo(() => addUp(report.costs ?? none, scope), [report, scope]);
}

/** Adds each frame's cycles to its key, and once to each different key among its callers. */
export function sumBy<Key>({ frames, cycles }: Spending, keyOf: (frame: CostFrame) => Key) {
  const keys = frames.map(keyOf);
  const sums = new Map<Key, { self: number; total: number; frame: CostFrame }>();
  for (const [innermost, own] of cycles.entries()) {
    const seen = new Set<Key>();
    for (let index = innermost; own && index >= 0; index = frames[index]?.caller ?? -1) {
      const [key, frame] = [keys[index] as Key, frames[index] as CostFrame];
      if (seen.has(key)) continue;
      seen.add(key);
      const entry = sums.get(key) ?? { self: 0, total: 0, frame };
      sums.set(key, entry);
      entry.total += own;
      if (index === innermost) entry.self += own;
    }
  }
  return sums;
}

/** Says whose cycles they are, and how they were found. */
export function SpendingNote({ spending }: { spending: Spending }) {
  const { report, scope } = usePage();
  return (
    <span class="muted hint" role="status">
      {report.profile?.sampled ? "Sampled cycles" : "Cycles"} of{" "}
      <TilesLink tiles={spending.tiles} />
      {spending.tiles.minus(scope).size > 0 && ", which the page had room for only together"}
    </span>
  );
}
