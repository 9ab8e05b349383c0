// Sorts tiles into a few classes, each with a colour and a mark.

import { extent, group, interpolateBlues, interpolateRgb, lab, quantile, range } from "d3";
import { formatNumber } from "../format";
import { type Group, TileSet, tilesOf } from "../tiles";

export interface TileClass extends Group {
  label: string;
  colour: string;
  /** A character, or the size of a dot up to 1, by which it can be told without its colour. */
  mark: string | number;
}

export const colours = {
  red: "#dc3545",
  amber: "#f2a93b",
  green: "#2f9e6e",
  magenta: "#d6249f",
  violet: "#7c4dde",
  neutral: "var(--tile)",
};
const categories = ["#f2a93b", "#2f9e6e", "#7c4dde", "#e8684a", "#1f9fc4", "#d96fb0", "#8a9a2b"];

/** The colour for a mark on this one. */
export function inkOn(colour: string): string {
  if (colour === colours.neutral) return "var(--text)";
  return lab(colour).l > 62 ? "#14181f" : "#fff";
}

/** The colour for a share from 0 to 1. More stands out more from the background. */
export const shade = (share: number, isDark: boolean) =>
  isDark ? interpolateRgb("#27395a", "#b5d6ff")(share) : interpolateBlues(0.22 + 0.72 * share);

/** The largest group is left plain, so that the others stand out. */
export function classifyGroups(groups: readonly (Group & { label: string })[]): TileClass[] {
  const sorted = [...groups].sort((a, b) => b.tiles.size - a.tiles.size);
  const rest = sorted.length > categories.length + 1 ? sorted.splice(categories.length) : [];
  if (rest.length) sorted.push({ tiles: tilesOf(rest), label: `${rest.length} others` });
  return sorted.map(({ tiles, label }, index) => ({
    tiles,
    label,
    colour: categories[index - 1] ?? colours.neutral,
    mark: index ? String.fromCharCode(64 + index) : "",
  }));
}

export interface Quantity extends Group {
  number: number;
}

const mostSteps = 6;

/** Splits off what lies beyond the middle 90% by three times its width, as `ipu print` does. */
function splitOutliers(values: readonly Quantity[]) {
  const numbers = values.flatMap(({ tiles, number }) => Array(tiles.size).fill(number));
  const [low = 0, high = 0] = [0.05, 0.95].map((share) => quantile(numbers, share));
  const reach = 3 * (high - low) || Infinity;
  return {
    below: values.filter(({ number }) => number < low - reach),
    usual: values.filter(({ number }) => low - reach <= number && number <= high + reach),
    above: values.filter(({ number }) => number > high + reach),
  };
}

/** Equal steps from the least to the greatest. An outlier would squeeze the rest into one. */
export function classifyNumbers(values: readonly Quantity[], unit: string, isDark: boolean) {
  const describe = (members: readonly Quantity[]) => {
    const ends = (extent(members, ({ number }) => number) as number[]).map(formatNumber);
    return {
      tiles: tilesOf(members),
      label: `${[...new Set(ends)].join(" to ")} ${unit}`.trim(),
    };
  };
  const { below, usual, above } = splitOutliers(values);
  const [least = 0, greatest = 0] = extent(usual, ({ number }) => number);
  const steps = group(usual, ({ number }) =>
    Math.round(((number - least) / (greatest - least || 1)) * (mostSteps - 1)),
  );

  const classes: TileClass[] = range(mostSteps).flatMap((step) => {
    const members = steps.get(step);
    const colour = shade(step / (mostSteps - 1), isDark);
    return members
      ? { ...describe(members), colour, mark: step ? (step + 1) / mostSteps : "" }
      : [];
  });
  if (below.length) classes.unshift({ ...describe(below), colour: colours.green, mark: "−" });
  if (above.length) classes.push({ ...describe(above), colour: colours.amber, mark: "+" });
  return classes;
}

/** Leaves each tile in the first class that has it, and drops the classes with none. */
export function separate(classes: readonly TileClass[]): TileClass[] {
  let taken = TileSet.empty;
  return classes.flatMap((one) => {
    const tiles = one.tiles.minus(taken);
    taken = TileSet.union([taken, tiles]);
    return tiles.size ? { ...one, tiles } : [];
  });
}
