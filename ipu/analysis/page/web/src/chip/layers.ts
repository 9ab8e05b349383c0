// The ways to colour the grid.

import { groups as groupBy, sum } from "d3";
import { capitalise, describePlace, describeThreads, formatNumber } from "../format";
import { measureUse } from "../memory/usage";
import type { Report, StackGroup, Value, Variable } from "../report";
import { findGroup, TileSet, tilesOf } from "../tiles";
import {
  classifyGroups,
  classifyNumbers,
  colours,
  type Quantity,
  separate,
  type TileClass,
} from "./classes";

export interface Painting {
  /** What the colours mean, or why there are none. */
  caption: string;
  classes: TileClass[];
  /** Says more of a tile than its class does. */
  describe?(tile: number): string | undefined;
}

export interface Layer {
  id: string;
  title: string;
  paint(report: Report, isDark: boolean): Painting;
}

function paintStates({ tiles: groups }: Report): Painting {
  const state = (name: string, mark: string, colour: string): TileClass => ({
    tiles: tilesOf(groups.filter((group) => group.state === name)),
    label: name,
    mark,
    colour,
  });
  const failed = tilesOf(groups.filter((one) => one.state === "exited" && one.exit_status !== 0));
  return {
    caption: "The state of each tile.",
    classes: separate([
      state("faulted", "F", colours.red),
      { tiles: failed, label: "failed or was killed", mark: "X", colour: colours.violet },
      state("stopped", "S", colours.amber),
      state("running", "R", colours.green),
      state("waiting", "·", colours.neutral),
      state("exited", "", "#8fc7ab"),
    ]),
    describe(tile) {
      const group = findGroup(groups, tile);
      return group?.reason && `${group.state}: ${group.reason}`;
    },
  };
}

/** Names the stacks of one tile by the innermost `depth` frames of the user's code. */
function nameStacks(stacks: readonly StackGroup[], depth: number): string {
  const name = ({ frames }: StackGroup) => {
    const own = frames.filter(({ variables }) => variables);
    return (own.length ? own : frames).slice(0, depth).map(describePlace).join(" < ");
  };
  return groupBy(stacks, name)
    .map(([place, same]) => `${describeThreads(same.map(({ thread }) => thread))} in ${place}`)
    .join("; ");
}

function paintStacks({ stacks }: Report): Painting {
  const ofTile: number[][] = [];
  for (const [index, { tiles }] of stacks.entries())
    for (const tile of tiles) ofTile[tile] = [...(ofTile[tile] ?? []), index];
  const alike = groupBy([...tilesOf(stacks)], (tile) => `${ofTile[tile]}`).map(([key, tiles]) => ({
    tiles: TileSet.of(tiles),
    stacks: key.split(",").flatMap((index) => stacks[Number(index)] ?? []),
  }));

  const namesAt = (depth: number) => alike.map((one) => nameStacks(one.stacks, depth));
  const depth = [1, 2, 3].find((depth) => new Set(namesAt(depth)).size === alike.length) ?? 1;
  const named = alike.map(({ tiles, stacks }) => ({ tiles, label: nameStacks(stacks, depth) }));
  return {
    caption: stacks.length
      ? "Tiles of one colour have the same stacks."
      : "No tile has a stack: only one that has stopped before its end does.",
    classes: classifyGroups(named),
    describe: (tile) => findGroup(named, tile)?.label,
  };
}

function paintQuantity(caption: string, values: Quantity[], unit: string, isDark: boolean) {
  return {
    caption,
    classes: classifyNumbers(values, unit, isDark),
    describe(tile: number) {
      const value = findGroup(values, tile);
      return value && `${formatNumber(value.number)} ${unit}`;
    },
  };
}

const paintCycles =
  (kind: "compute" | "sync", caption: string): Layer["paint"] =>
  ({ profile }, isDark) => {
    if (!profile) return { caption: "Only a simulated device counts cycles.", classes: [] };
    const values = profile.groups.map((group) => ({ tiles: group.tiles, number: group[kind] }));
    return paintQuantity(caption, values, "cycles", isDark);
  };

function paintMemory({ memory }: Report, isDark: boolean): Painting {
  const values = memory.programs.flatMap((program) =>
    program.usage.map((usage) => ({
      tiles: usage.tiles,
      number: sum(program.areas, (area) => measureUse(area, usage)),
    })),
  );
  const caption = "Code, data, and what is now in use of the heap and the stacks.";
  return paintQuantity(caption, values, "bytes", isDark);
}

function paintFindings({ checks }: Report): Painting {
  const checked = tilesOf(checks?.checkers ?? []);
  if (!checks || !checked.size)
    return { caption: "No checker was on. The Findings view says how to run them.", classes: [] };
  const palette = [colours.red, colours.amber, colours.violet, colours.magenta, colours.green];
  const kinds = groupBy(checks.findings, ({ kind }) => kind).map(([kind, findings], index) => ({
    tiles: tilesOf(findings),
    label: kind,
    mark: capitalise(kind).charAt(0),
    colour: palette[index] ?? colours.red,
  }));
  return {
    caption: "The first kind of finding on each tile.",
    classes: separate([
      ...kinds,
      { tiles: checked, label: "no finding", mark: "", colour: colours.neutral },
    ]),
    describe: (tile) =>
      checks.findings
        .filter(({ tiles }) => tiles.has(tile))
        .map(({ kind, message }) => `${kind}: ${message}`)
        .join("\n"),
  };
}

function paintValues({ name, values }: Variable, isDark: boolean): Painting {
  const where = (test: (value: Value) => unknown) => tilesOf(values.filter(test));
  // An enumerator is a number too, but its name says more.
  const hasNames = values.some(
    ({ value, number }) => number !== undefined && /^[a-z_]/i.test(value ?? ""),
  );
  const numbers = values.filter(
    (value): value is Value & Quantity => !hasNames && value.number !== undefined,
  );
  const texts = values.flatMap(({ tiles, value }) => (value ? { tiles, label: value } : []));
  const isArray = values.some(({ value, number }) => number !== undefined && value?.[0] === "{");
  const [firstError] = values.flatMap(({ error }) => error ?? []);
  return {
    caption: !texts.length
      ? `${name} has no value: ${firstError}.`
      : `The ${isArray ? "mean of the finite numbers" : "value"} of ${name} on each tile.`,
    classes: separate([
      { tiles: where((v) => v.nan_count), label: "NaN", mark: "N", colour: colours.magenta },
      { tiles: where((v) => v.infinity_count), label: "infinite", mark: "I", colour: colours.red },
      ...(numbers.length ? classifyNumbers(numbers, "", isDark) : classifyGroups(texts)),
      { tiles: where((v) => v.error), label: "no value", mark: "?", colour: colours.neutral },
    ]),
    describe(tile) {
      const found = findGroup(values, tile);
      return found && (found.error ?? `${name} = ${found.value}`);
    },
  };
}

const valueLayer = (id: string, variable: Variable): Layer => ({
  id,
  title: variable.name,
  paint: (_, isDark) => paintValues(variable, isDark),
});

const fixedLayers: Layer[] = [
  { id: "state", title: "State", paint: paintStates },
  { id: "stack", title: "Stack", paint: paintStacks },
  { id: "cycles", title: "Cycles", paint: paintCycles("compute", "Cycles spent computing.") },
  {
    id: "waiting",
    title: "Waiting",
    paint: paintCycles("sync", "Cycles spent at barriers that have since opened."),
  },
  { id: "memory", title: "Memory", paint: paintMemory },
  { id: "findings", title: "Findings", paint: paintFindings },
];

export const listLayers = ({ expressions }: Report): Layer[] => [
  ...fixedLayers,
  ...expressions.map((expression) => valueLayer(`=${expression.name}`, expression)),
];

/** The layer that best shows what became of the program. */
export function chooseLayer({ expressions, diagnosis, checks, profile }: Report): string {
  if (expressions[0]) return `=${expressions[0].name}`;
  if (diagnosis.verdict === "hang") return "stack";
  if (diagnosis.verdict !== "exited" || diagnosis.findings.length) return "state";
  if (checks?.findings.length) return "findings";
  return profile ? "cycles" : "state";
}
