import { axisLeft, axisTop, format, max } from "d3";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { inkOn, shade } from "../chip/classes";
import { formatBytes } from "../format";
import { usePage } from "../page";
import { TileSet } from "../tiles";
import { Axis } from "../widgets/Axis";
import { Brush, type Hover } from "../widgets/Brush";
import { readColour } from "../widgets/colours";
import { Tooltip } from "../widgets/Tooltip";
import { findTileAt, makeTileAxis } from "../widgets/tileAxis";
import { useSize } from "../widgets/useSize";
import { type Flow, listTiles, sumCells } from "./flows";

const margin = { left: 62, top: 40 };
const [smallestCell, largestCell] = [4, 72];

/** A row for each sender, and a column for each receiver. Neighbours share one if they must. */
export function Matrix({ flows }: { flows: readonly Flow[] }) {
  const { select, isDark } = usePage();
  const frame = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hover, setHover] = useState<Hover>();
  const tiles = useMemo(() => listTiles(flows), [flows]);
  const room = Math.max(Math.min(frame.width - margin.left, frame.height - margin.top), 100);
  const perCell = Math.ceil((tiles.length * smallestCell) / room);
  const { side, cells } = useMemo(() => sumCells(flows, tiles, perCell), [flows, tiles, perCell]);
  const cell = Math.min(Math.floor(room / side), largestCell);
  const length = (cell * tiles.length) / perCell;
  const left = Math.max(Math.floor((frame.width - length) / 2), margin.left);
  const most = max(cells) ?? 0;
  const colourOf = (bytes: number) => shade(0.15 + (0.85 * bytes) / most, isDark);

  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.canvas.width = context.canvas.height = side * cell * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${readColour("var(--sans)")}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    const size = cell > 8 ? cell - 1 : cell;
    for (const [index, bytes] of cells.entries()) {
      if (!bytes) continue;
      const [x, y] = [(index % side) * cell, Math.floor(index / side) * cell];
      context.fillStyle = colourOf(bytes);
      context.fillRect(x, y, size, size);
      if (cell < 30) continue;
      context.fillStyle = inkOn(colourOf(bytes));
      context.fillText(format(".3~s")(bytes), x + cell / 2, y + cell / 2);
    }
  }, [cells, side, cell, isDark]);

  const cellAt = (position: number) => Math.min(Math.floor(Math.max(position, 0) / cell), side - 1);
  const tilesAt = (position: number) =>
    TileSet.of(tiles.slice(cellAt(position) * perCell, (cellAt(position) + 1) * perCell));
  const between = (from: number, to: number) =>
    TileSet.range(findTileAt(tiles, length, from), findTileAt(tiles, length, to) + 1);
  return (
    <>
      <div class="toolbar">
        <h2>Who sends to whom</h2>
        <span class="muted hint">
          {perCell > 1 && `A row or a column is ${perCell} tiles. `}Click or drag to select senders.
        </span>
        <span class="spacer" />
        <span class="key">
          1
          <span
            class="ramp"
            style={{ background: `linear-gradient(90deg,${colourOf(0)},${colourOf(most)})` }}
          />
          {formatBytes(most)}
        </span>
      </div>
      <div ref={frame.ref} class="chart matrix">
        <canvas ref={canvas} style={`left:${left}px;top:${margin.top}px;width:${side * cell}px`} />
        <svg width={frame.width} height={frame.height} role="img" aria-label="Bytes between tiles">
          <g transform={`translate(${left},${margin.top})`}>
            <text x={length / 2} y={-28}>
              Receiver
            </text>
            <text transform={`translate(-48,${length / 2}) rotate(-90)`}>Sender</text>
            <Axis axis={makeTileAxis(axisTop, tiles, length, 44)} />
            <Axis axis={makeTileAxis(axisLeft, tiles, length, 40)} />
            <Brush
              width={length}
              height={length}
              onHover={setHover}
              onClick={([, y]) => select(tilesAt(y))}
              onBox={([, top], [, bottom]) => select(between(top, bottom))}
            />
          </g>
        </svg>
      </div>
      {hover && (
        <Tooltip at={hover.at}>
          <strong>
            {formatBytes(cells[cellAt(hover.point[1]) * side + cellAt(hover.point[0])] ?? 0)}
          </strong>
          from {tilesAt(hover.point[1]).describe()} to {tilesAt(hover.point[0]).describe()}
        </Tooltip>
      )}
    </>
  );
}
