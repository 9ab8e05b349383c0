import { format } from "d3";
import type { Place } from "./report";

export const formatInteger = format(",.0f");
export const formatShare = format(".1%");

export const formatNumber = (value: number) =>
  Number.isInteger(value) && Math.abs(value) < 1e15 ? formatInteger(value) : format(",.5~g")(value);

export const formatCount = (count: number, noun: string) =>
  `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;

export const formatBytes = (bytes: number) => formatCount(bytes, "byte");

export const formatAddress = (address: number) => `0x${address.toString(16)}`;

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Such as `a.c:7`, or without a line `0x4c120`. */
export function describeLine({ file, line, pc }: Place): string {
  if (line) return `${file}:${line}`;
  return pc === undefined ? "" : formatAddress(pc);
}

/** Such as `main at a.c:7`. */
export const describePlace = (place: Place) =>
  [place.function, describeLine(place)].filter(Boolean).join(" at ");

/** Such as `supervisor, workers 0,2`, for names such as `worker 0`. */
export function describeThreads(threads: readonly string[]): string {
  const names = [...new Set(threads)].sort();
  const workers = names.flatMap((name) => name.match(/\d+/) ?? []);
  if (workers.length < 2) return names.join(", ");
  const others = names.filter((name) => !/\d/.test(name));
  return [...others, `workers ${workers.length === 6 ? "0-5" : workers}`].join(", ");
}
