import { range } from "d3";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePage } from "../page";
import { TileSet } from "../tiles";
import { type Pointer, Tooltip } from "../widgets/Tooltip";
import { useSize } from "../widgets/useSize";
import type { TileClass } from "./classes";
import { renderMark, styleOf } from "./marks";

/** As on the chip. */
export const rowLength = 64;
const labelWidth = 38;
const largestCell = 56;

interface Props {
  /** The first tile, and one past the last. */
  begin: number;
  end: number;
  classOf: readonly (TileClass | undefined)[];
  describe(tile: number): string;
}

/** The tiles of the rectangle that has these two at opposite corners. */
function rectangle(a: number, b: number, begin: number, end: number): TileSet {
  const [left = 0, right = 0] = [a, b].map((t) => (t - begin) % rowLength).sort((x, y) => x - y);
  const rowOf = (tile: number) => tile - ((tile - begin) % rowLength);
  const starts = range(rowOf(Math.min(a, b)), Math.max(a, b) + 1, rowLength);
  return TileSet.ofRanges(starts.map((row) => [row + left, Math.min(row + right + 1, end)]));
}

const moves: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -rowLength,
  ArrowDown: rowLength,
};

/** One IPU's tiles, which can be selected with the mouse or the arrow keys. */
export function Grid({ begin, end, classOf, describe }: Props) {
  const { report, selection, select, tile: current } = usePage();
  const { ref, width } = useSize();
  const [hover, setHover] = useState<{ tile: number; at: Pointer }>();
  const [dragged, setDragged] = useState<TileSet>();
  /** The fixed corner of a selection that is growing, and the moving one. */
  const corners = useRef({ anchor: current, cursor: current }).current;
  const clamp = (tile: number) => Math.min(Math.max(tile, begin), end - 1);
  useLayoutEffect(() => {
    if (!selection.has(corners.anchor)) corners.anchor = corners.cursor = current;
  }, [selection, current, corners]);

  const tileAt = ({ target }: Event) => Number((target as HTMLElement).dataset.tile ?? NaN);
  const reach = (tile: number) => {
    corners.cursor = tile;
    return rectangle(clamp(corners.anchor), tile, begin, end);
  };
  const onPointerDown = (event: PointerEvent) => {
    const tile = tileAt(event);
    if (Number.isNaN(tile) || event.button) return;
    if (!event.shiftKey) corners.anchor = tile;
    setDragged(reach(tile));
  };
  const onPointerMove = (event: PointerEvent) => {
    const tile = tileAt(event);
    if (Number.isNaN(tile)) return;
    setHover({ tile, at: event });
    if (dragged) setDragged(reach(tile));
  };
  const finishDrag = ({ ctrlKey, metaKey }: PointerEvent) => {
    if (!dragged) return;
    setDragged(undefined);
    if (!ctrlKey && !metaKey) select(dragged);
    else if (dragged.minus(selection).size) select(TileSet.union([selection, dragged]));
    else select(selection.minus(dragged));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const move = event.key === "Enter" ? 0 : moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const tile = clamp(corners.cursor) + move;
    if (tile !== clamp(tile)) return;
    if (!event.shiftKey) corners.anchor = tile;
    select(reach(tile), true);
  };

  const columns = Math.min(end - begin, rowLength);
  const cell = Math.min(Math.floor((width - labelWidth) / columns), largestCell);
  const isRoomy = cell >= 36;
  const chosen = new Set(dragged ?? selection);
  const suspects = new Set(report.diagnosis.suspects);
  const emphasis =
    suspects.size === 1 && !isRoomy ? "ringed labelled" : suspects.size <= 8 ? "ringed" : "";
  const renderTile = (tile: number) => {
    const own = classOf[tile];
    const isSuspect = suspects.has(tile);
    return (
      // biome-ignore lint/a11y/useAriaPropsSupportedByRole: in a grid, it is a gridcell
      <td
        key={tile}
        id={`tile-${tile}`}
        data-tile={tile}
        class={`${own ? "" : "blank"} ${isSuspect ? `suspect ${emphasis}` : ""}`}
        style={own && styleOf(own)}
        aria-selected={chosen.has(tile)}
        aria-label={`Tile ${tile}${isSuspect ? ", a suspect" : ""}: ${own?.label ?? "no data"}`}
      >
        {own && renderMark(own)}
      </td>
    );
  };

  return (
    <div ref={ref} class="grid-frame">
      {width > 0 && (
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: as ARIA advises
          role="grid"
          class={isRoomy ? "grid roomy" : "grid"}
          style={`--cell:${cell}px;--label:${labelWidth}px`}
          tabIndex={0}
          aria-label={TileSet.range(begin, end).describe()}
          aria-multiselectable
          aria-activedescendant={`tile-${clamp(current)}`}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={finishDrag}
          onPointerLeave={(event) => {
            finishDrag(event);
            setHover(undefined);
          }}
          onKeyDown={onKeyDown}
        >
          <tbody>
            {range(begin, end, rowLength).map((first) => (
              <tr key={first}>
                <th scope="row">{first}</th>
                {range(first, Math.min(first + rowLength, end)).map(renderTile)}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {hover && (
        <Tooltip at={hover.at}>
          <strong>Tile {hover.tile}</strong>
          {describe(hover.tile)}
        </Tooltip>
      )}
    </div>
  );
}
