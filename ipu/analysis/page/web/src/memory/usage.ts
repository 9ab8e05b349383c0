import type { Area, Usage } from "../report";

/** The bytes of an area that a tile is using. An overflowed stack uses more than it has. */
export function measureUse({ kind, name, size }: Area, usage: Usage): number {
  return kind === "code" || kind === "data" ? size : (usage.in_use[name] ?? 0);
}

/** The addresses of those bytes. A stack grows down. */
export function findUse(area: Area, usage: Usage): [number, number] {
  const used = Math.min(measureUse(area, usage), area.size);
  const begin = area.kind === "stack" ? area.address + area.size - used : area.address;
  return [begin, begin + used];
}
