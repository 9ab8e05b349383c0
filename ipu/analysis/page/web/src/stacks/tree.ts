// Merges stacks into a tree that branches where they differ, as `ipu backtrace` does.

import { groups, sum } from "d3";
import { describePlace } from "../format";
import type { Frame, StackGroup } from "../report";
import { type Group, tilesOf } from "../tiles";

export interface Branch extends Group {
  threads: string[];
  /** The number of contexts, on all the tiles together. */
  weight: number;
  /** Outermost first. A recursion is one call, with its depth. */
  calls: { frame: Frame; times: number }[];
  /** The smallest come first. */
  branches: Branch[];
}

const frameAt = ({ frames }: StackGroup, depth: number) => frames[frames.length - 1 - depth];

/** Each of a container's programs may have a function at an address of its own. */
const keyOf = (frame: Frame = {}) =>
  describePlace(frame.function ? { ...frame, pc: undefined } : frame);

function split(stacks: readonly StackGroup[], depth: number): StackGroup[][] {
  return groups(stacks, (stack) => keyOf(frameAt(stack, depth))).map(([, same]) => same);
}

function grow(stacks: readonly StackGroup[], start: number): Branch {
  const branch: Branch = {
    tiles: tilesOf(stacks),
    threads: stacks.map(({ thread }) => thread),
    weight: sum(stacks, ({ tiles }) => tiles.size),
    calls: [],
    branches: [],
  };
  for (let depth = start; ; ++depth) {
    if (split(stacks, depth).length > 1) return { ...branch, branches: mergeStacks(stacks, depth) };
    const frame = stacks[0] && frameAt(stacks[0], depth);
    if (!frame) return branch;
    const isAtOneAddress = stacks.every((stack) => frameAt(stack, depth)?.pc === frame.pc);
    const last = branch.calls.at(-1);
    if (last && keyOf(last.frame) === keyOf(frame)) ++last.times;
    else
      branch.calls.push({ frame: isAtOneAddress ? frame : { ...frame, pc: undefined }, times: 1 });
  }
}

export function mergeStacks(stacks: readonly StackGroup[], depth = 0): Branch[] {
  return split(stacks, depth)
    .map((same) => grow(same, depth))
    .sort((a, b) => a.weight - b.weight);
}
