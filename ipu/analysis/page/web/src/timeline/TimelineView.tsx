import { max, min, sum } from "d3";
import { useMemo, useRef, useState } from "preact/hooks";
import "./timeline.css";
import { linkTo } from "../address";
import { formatCount, formatInteger } from "../format";
import { usePage } from "../page";
import type { Timeline, Track } from "../report";
import { TileSet } from "../tiles";
import { Empty, NoProfile } from "../widgets/Empty";
import { Icon } from "../widgets/Icon";
import { TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";
import { activities } from "./activities";
import { Lanes } from "./Lanes";
import { describeSpan, listSpans, type Window } from "./spans";

const narrowest = 10;

/** Moves a window so that it lies within the run. */
function fit([from, to]: Window, [first, last]: Window): Window {
  const length = Math.round(Math.min(Math.max(to - from, narrowest), last - first));
  const begin = Math.round(Math.min(Math.max(from, first), last - length));
  return [begin, begin + length];
}

/** The cycles that are shown. The address follows once the wheel has come to rest. */
function useWindow(run: Window): [Window, (window: Window) => void] {
  const { address, go } = usePage();
  const [moving, setMoving] = useState<Window>();
  const timer = useRef(0);
  const [, from, to] = /^(\d+)-(\d+)$/.exec(address.cycles ?? "") ?? [];
  const move = (wanted: Window) => {
    const next = fit(wanted, run);
    setMoving(next);
    clearTimeout(timer.current);
    timer.current = self.setTimeout(() => {
      go({ cycles: `${next}` === `${run}` ? "" : next.join("-") }, true);
      setMoving(undefined);
    }, 150);
  };
  return [moving ?? (from ? fit([Number(from), Number(to)], run) : run), move];
}

function SpanList({
  timeline,
  track,
  window,
}: {
  timeline: Timeline;
  track?: Track;
  window: Window;
}) {
  const { report, tile } = usePage();
  const [spans, more] = useLimit(track ? listSpans(timeline, track, window) : [], 50);
  const slowest = report.profile?.slowest;
  return (
    <aside class="card side spans" aria-label="Spans">
      {!!slowest?.size && (
        <p class="notice">
          The others waited longest for <TilesLink tiles={slowest} />.
        </p>
      )}
      <h2>Tile {tile}</h2>
      <table class="data">
        <thead>
          <tr>
            <th class="number">From</th>
            <th class="number">Cycles</th>
            <th>What it did</th>
          </tr>
        </thead>
        <tbody>
          {spans.map((span, index) => {
            const room = Math.ceil((span.end - span.begin) / 4);
            const cycles = `${Math.max(span.begin - room, 0)}-${span.end + room}`;
            return (
              <tr key={index}>
                <td class="number">
                  <a href={linkTo({ cycles })} title="Zoom to this span">
                    {formatInteger(span.begin)}
                  </a>
                </td>
                <td class="number">{formatInteger(span.end - span.begin)}</td>
                <td class="what">
                  <span class={`swatch ${span.label.activity}`} /> {describeSpan(span)}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </aside>
  );
}

function Chart({ timeline }: { timeline: Timeline }) {
  const { report, go, selection, select, tile } = usePage();
  const { tracks } = timeline;
  const { trackOf, all, isCut } = useMemo(() => {
    const trackOf: Track[] = [];
    for (const track of tracks) trackOf[track.tile] = track;
    return {
      trackOf,
      all: TileSet.of(tracks.map(({ tile }) => tile)),
      isCut: tracks.some(({ begin, end, spans }) => begin + sum(spans, (span) => span[0]) < end),
    };
  }, [tracks]);
  const run: Window = [min(tracks, ({ begin }) => begin) ?? 0, max(tracks, ({ end }) => end) ?? 0];
  const [window, move] = useWindow(run);
  const [from, to] = window;

  const onWheel = (cycle: number, factor: number) =>
    move([cycle - (cycle - from) * factor, cycle + (to - cycle) * factor]);
  const onBox = (box: Window, tiles: TileSet) =>
    go({ cycles: fit(box, run).join("-"), tiles: tiles.size === all.size ? "" : `${tiles}` });
  const zoom = (factor: number) => onWheel((from + to) / 2, factor);
  const pan = (share: number) => move([from + share * (to - from), to + share * (to - from)]);
  const step = (by: number) => {
    const next = selection.size ? tile + by : tile;
    if (all.has(next)) select(TileSet.of([next]), true);
  };
  const keys: Record<string, () => void> = {
    "+": () => zoom(0.5),
    "=": () => zoom(0.5),
    "-": () => zoom(2),
    ArrowLeft: () => pan(-0.2),
    ArrowRight: () => pan(0.2),
    ArrowUp: () => step(-1),
    ArrowDown: () => step(1),
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  };

  const lanes = { timeline, trackOf, window, onWheel, onBox };
  return (
    <>
      <section
        class="card full"
        aria-label="Chart"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys zoom and move the chart
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => event.currentTarget.focus()}
      >
        <div class="toolbar">
          <ul class="key">
            {[...activities, ...(isCut ? ["untraced"] : [])].map((kind) => (
              <li key={kind}>
                <span class={`swatch ${kind}`} /> {kind}
              </li>
            ))}
          </ul>
          <span class="muted hint">Drag a box or turn the wheel to zoom. Click to select.</span>
          <span class="spacer" />
          <output aria-label="Cycles shown">
            {formatInteger(from)} to {formatInteger(to)}
          </output>
          <button type="button" class="icon" aria-label="Zoom out" onClick={() => zoom(2)}>
            <Icon name="minus" />
          </button>
          <button type="button" class="icon" aria-label="Zoom in" onClick={() => zoom(0.5)}>
            <Icon name="plus" />
          </button>
          <button type="button" class="button" onClick={() => go({ cycles: "" })}>
            Whole run
          </button>
        </div>
        <Lanes
          title={`All ${formatCount(all.size, "tile")}, by cycle`}
          shown={all}
          marked={(selection.size ? selection : report.diagnosis.suspects).intersect(all)}
          {...lanes}
        />
        {selection.size > 0 && all.minus(selection).size > 0 && (
          <Lanes
            title={`Selected: ${selection.describe()}`}
            shown={selection}
            marked={TileSet.empty}
            {...lanes}
          />
        )}
      </section>
      <SpanList {...{ timeline, window }} track={trackOf[tile]} />
    </>
  );
}

export function TimelineView() {
  const { profile, timeline, core } = usePage().report;
  if (!profile) return <NoProfile />;
  if (core)
    return (
      <Empty title="A core file has no timeline">
        It keeps each tile's totals, and not their order. Write the page during the run, with{" "}
        <code>ipu-run --report</code>.
      </Empty>
    );
  if (!timeline?.tracks.some(({ begin, end }) => begin < end))
    return <Empty title="Nothing has run yet">The tiles are at the start of the profile.</Empty>;
  return <Chart timeline={timeline} />;
}
