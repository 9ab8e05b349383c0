import { axisLeft, axisTop, scaleLinear } from "d3";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCount, formatInteger } from "../format";
import { usePage } from "../page";
import { TileSet } from "../tiles";
import { Axis } from "../widgets/Axis";
import { Brush, type Hover } from "../widgets/Brush";
import { Tooltip } from "../widgets/Tooltip";
import { findTileAt, makeTileAxis } from "../widgets/tileAxis";
import { useSize } from "../widgets/useSize";
import { paintTracks, type Scene } from "./paint";
import { describeSpan, listSpans, type Window } from "./spans";

const margin = { left: 46, top: 20, right: 24 };
const tallestRow = 34;

interface Props extends Omit<Scene, "tiles"> {
  title: string;
  shown: TileSet;
  /** The tiles to point out in the margin. */
  marked: TileSet;
  /** Zooms about a cycle. A factor below 1 shows less. */
  onWheel(cycle: number, factor: number): void;
  onBox(window: Window, tiles: TileSet): void;
}

/** A row for each of some tiles, with time running to the right. */
export function Lanes({ title, shown, marked, onWheel, onBox, timeline, trackOf, window }: Props) {
  const { select, isDark } = usePage();
  const frame = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hover, setHover] = useState<Hover>();
  const tiles = useMemo(() => [...shown], [shown]);
  const width = frame.width - margin.left - margin.right;
  const height = frame.height - margin.top;
  const [from, to] = window;
  useEffect(() => {
    if (canvas.current)
      paintTracks(canvas.current, { timeline, tiles, trackOf, window: [from, to] }, width, height);
  }, [timeline, tiles, trackOf, from, to, width, height, isDark]);

  const time = scaleLinear(window, [0, width]);
  const tileAt = (y: number) => findTileAt(tiles, height, y);
  const cycleAt = (x: number) => time.invert(Math.min(Math.max(x, 0), width));
  const describe = ({ point: [x, y], at }: Hover) => {
    const track = trackOf[tileAt(y)];
    const [span] = track ? listSpans(timeline, track, [cycleAt(x), cycleAt(x)]) : [];
    return (
      <Tooltip at={at}>
        <strong>Tile {tileAt(y)}</strong>
        {span
          ? `${describeSpan(span)}\n${formatCount(span.end - span.begin, "cycle")} ` +
            `from cycle ${formatInteger(span.begin)}`
          : "The tile has not run this far."}
      </Tooltip>
    );
  };
  const row = height / tiles.length;
  return (
    <figure class="lanes" style={`max-height:${margin.top + 24 + tiles.length * tallestRow}px`}>
      <figcaption>{title}</figcaption>
      <div ref={frame.ref} class="chart">
        <canvas
          ref={canvas}
          style={`left:${margin.left}px;top:${margin.top}px;width:${width}px;height:${height}px`}
        />
        {width > 0 && height > 0 && (
          <svg
            width={frame.width}
            height={frame.height}
            role="img"
            aria-label={title}
            onWheel={(event) => {
              event.preventDefault();
              onWheel(cycleAt(event.offsetX - margin.left), 2 ** (event.deltaY / 300));
            }}
          >
            <g transform={`translate(${margin.left},${margin.top})`}>
              <Axis
                axis={axisTop(time)
                  .tickValues(time.ticks(width / 110).filter(Number.isInteger))
                  .tickFormat(formatInteger)}
              />
              <Axis axis={makeTileAxis(axisLeft, tiles, height, 24)} />
              {marked.ranges.slice(0, 200).map(([begin, end]) => (
                <rect
                  key={begin}
                  class="marker"
                  x={width + 3}
                  y={tiles.indexOf(begin) * row - 1}
                  width={6}
                  height={(end - begin) * row + 2}
                />
              ))}
              <Brush
                {...{ width, height }}
                onHover={setHover}
                onClick={([, y]) => select(TileSet.of([tileAt(y)]))}
                onBox={([left, top], [right, bottom]) =>
                  onBox(
                    [cycleAt(left), cycleAt(right)],
                    shown.intersect(TileSet.range(tileAt(top), tileAt(bottom) + 1)),
                  )
                }
              />
            </g>
          </svg>
        )}
      </div>
      {hover && describe(hover)}
    </figure>
  );
}
