import { describePlace, formatBytes } from "../format";
import type { SpanLabel, Timeline, Track } from "../report";

export type Window = readonly [begin: number, end: number];

export interface Span {
  begin: number;
  end: number;
  label: SpanLabel;
  peer?: number;
  received?: number;
  sent?: number;
}

const untraced: SpanLabel = { activity: "untraced" };

/** The spans of a track that reach into a window. */
export function listSpans({ labels }: Timeline, track: Track, [from, to]: Window): Span[] {
  const spans: Span[] = [];
  let end = track.begin;
  for (const span of track.spans) {
    const begin = end;
    if (begin > to) return spans;
    end += span[0];
    const label = labels[span[1]] ?? untraced;
    if (end >= from)
      spans.push({ begin, end, label, peer: span[2], received: span[3], sent: span[4] });
  }
  if (end < track.end && end <= to && from <= track.end)
    spans.push({ begin: end, end: track.end, label: untraced });
  return spans;
}

/** Such as `exchange in swap at a.c:3: 4 bytes from tile 7`. */
export function describeSpan({ label, peer = -1, received, sent }: Span): string {
  if (label === untraced) return "not traced: there were too many spans";
  const sender =
    peer >= 0 ? ` from tile ${peer}` : peer === -2 ? " from several tiles" : " received";
  const details = [
    label.late && "the others waited for this tile",
    received && `${formatBytes(received)}${sender}`,
    sent && `${formatBytes(sent)} sent`,
  ].filter(Boolean);
  const where = [label.name, describePlace(label)].filter(Boolean).join(", ");
  const what = where ? `${label.activity} in ${where}` : label.activity;
  return details.length ? `${what}: ${details.join(", ")}` : what;
}
