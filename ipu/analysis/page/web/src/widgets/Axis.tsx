import { type Axis as D3Axis, type NumberValue, select } from "d3";
import { useLayoutEffect, useRef } from "preact/hooks";

export function Axis({
  axis,
  x = 0,
  y = 0,
}: {
  axis: D3Axis<NumberValue>;
  x?: number;
  y?: number;
}) {
  const ref = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (ref.current) select(ref.current).call(axis.tickSizeOuter(0));
  });
  return <g ref={ref} class="axis" transform={`translate(${x},${y})`} />;
}
