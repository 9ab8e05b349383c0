// Draws tracks on a canvas. There can be many to a pixel, and many spans too.

import { rgb } from "d3";
import { inkOn } from "../chip/classes";
import type { Timeline, Track } from "../report";
import { readColour } from "../widgets/colours";
import { activities } from "./activities";
import { describeSpan, listSpans, type Window } from "./spans";

export interface Scene {
  timeline: Timeline;
  tiles: readonly number[];
  trackOf: readonly (Track | undefined)[];
  window: Window;
}

const kinds = [...activities, "untraced"] as const;
const colourOf = (kind: string) => readColour(`var(--${kind})`);

/** For each pixel of a row, and then each kind, the share of it that the tiles' spans cover. */
function measure({ timeline, trackOf, window }: Scene, tiles: readonly number[], width: number) {
  // At first it holds the steps from one pixel to the next, so that a long span costs no more.
  const cover = new Float64Array((width + 2) * kinds.length);
  const add = (at: number, amount: number) => {
    cover[at] = (cover[at] ?? 0) + amount;
  };
  const addEdge = (cycle: number, kind: number, step: number) => {
    const x = Math.min(Math.max((cycle - window[0]) / (window[1] - window[0]), 0), 1) * width;
    const pixel = Math.floor(x);
    add(pixel * kinds.length + kind, step * (pixel + 1 - x));
    add((pixel + 1) * kinds.length + kind, step * (x - pixel));
  };
  for (const track of tiles.flatMap((tile) => trackOf[tile] ?? [])) {
    for (const { begin, end, label } of listSpans(timeline, track, window)) {
      const kind = kinds.indexOf(label.activity);
      addEdge(begin, kind, 1 / tiles.length);
      addEdge(end, kind, -1 / tiles.length);
    }
  }
  for (let at = kinds.length; at < cover.length; ++at) add(at, cover[at - kinds.length] ?? 0);
  return cover;
}

/** Blends all that falls on each pixel. The root lets one odd tile among many show. */
function blend(scene: Scene, width: number, height: number): ImageData {
  const image = new ImageData(width, height);
  const colours = kinds.map((kind) => rgb(colourOf(kind)));
  const { tiles } = scene;
  for (let y = 0; y < height; ++y) {
    const own = tiles.slice((y * tiles.length) / height, ((y + 1) * tiles.length) / height);
    const cover = measure(scene, own, width);
    for (let x = 0; x < width; ++x) {
      let [red, green, blue, total] = [0, 0, 0, 0];
      for (let kind = 0; kind < kinds.length; ++kind) {
        const weight = Math.sqrt(Math.max(cover[x * kinds.length + kind] ?? 0, 0));
        red += weight * (colours[kind]?.r ?? 0);
        green += weight * (colours[kind]?.g ?? 0);
        blue += weight * (colours[kind]?.b ?? 0);
        total += weight;
      }
      const at = (y * width + x) * 4;
      image.data[at] = red / total;
      image.data[at + 1] = green / total;
      image.data[at + 2] = blue / total;
      image.data[at + 3] = total * 255;
    }
  }
  return image;
}

/** Parts the rows and the spans, and writes in those that have room. */
function annotate(context: CanvasRenderingContext2D, scene: Scene, width: number, row: number) {
  const [from, to] = scene.window;
  const toX = (cycle: number) =>
    Math.min(Math.max(((cycle - from) / (to - from)) * width, 0), width);
  const inks = Object.fromEntries(kinds.map((kind) => [kind, inkOn(colourOf(kind))]));
  context.font = `11px ${readColour("var(--sans)")}`;
  context.textBaseline = "middle";
  for (const [index, tile] of scene.tiles.entries()) {
    context.clearRect(0, (index + 1) * row - 1, width, 1);
    const track = scene.trackOf[tile];
    for (const span of track && row >= 14 ? listSpans(scene.timeline, track, scene.window) : []) {
      const [left, right] = [toX(span.begin), toX(span.end)];
      if (right - left > 6) context.clearRect(right - 1, index * row, 1, row);
      if (right - left < 16) continue;
      const { activity: kind, name = span.label.function } = span.label;
      const fits = (text: string) => context.measureText(text).width < right - left - 8;
      const names =
        kind === "compute" && name ? [name, `${name.slice(0, (right - left) / 8)}…`] : [];
      const text = [describeSpan(span), ...names, kind, kind.slice(0, 2)].find(fits);
      context.fillStyle = inks[kind] ?? "";
      context.fillText(text ?? "", left + 4, (index + 0.5) * row);
    }
  }
}

export function paintTracks(
  canvas: HTMLCanvasElement,
  scene: Scene,
  width: number,
  height: number,
) {
  const context = canvas.getContext("2d");
  if (!context || width < 1 || height < 1 || !scene.tiles.length) return;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);

  const pixels = new OffscreenCanvas(width, Math.min(Math.ceil(height), scene.tiles.length));
  pixels.getContext("2d")?.putImageData(blend(scene, pixels.width, pixels.height), 0, 0);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.imageSmoothingEnabled = false;
  context.drawImage(pixels, 0, 0, width, height);
  const row = height / scene.tiles.length;
  if (row >= 5) annotate(context, scene, width, row);
}
