import { brush, type D3BrushEvent, pointer, select } from "d3";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pointer } from "./Tooltip";

export type Point = [x: number, y: number];

export interface Hover {
  point: Point;
  at: Pointer;
}

interface Props {
  width: number;
  height: number;
  onBox(from: Point, to: Point): void;
  onClick(point: Point): void;
  onHover(hover?: Hover): void;
}

/** Lies over a chart, and reports what the pointer does there. */
export function Brush(props: Props) {
  const { width, height, onHover } = props;
  const ref = useRef<SVGGElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!ref.current) return;
    const group = select(ref.current);
    const behaviour = brush().extent([
      [0, 0],
      [width, height],
    ]);
    behaviour.on("end", ({ selection, sourceEvent }: D3BrushEvent<unknown>) => {
      if (!sourceEvent) return;
      const [from, to] = (selection ?? []) as Point[];
      group.call(behaviour.clear);
      // A hand is seldom still during a click.
      if (from && to && Math.hypot(to[0] - from[0], to[1] - from[1]) > 5)
        latest.current.onBox(from, to);
      else latest.current.onClick(pointer(sourceEvent, group.node()));
    });
    group.call(behaviour);
  }, [width, height]);

  return (
    <g
      ref={ref}
      class="brush"
      onPointerMove={(event) => onHover({ point: pointer(event, ref.current), at: event })}
      onPointerLeave={() => onHover()}
    />
  );
}
