import { useEffect, useRef } from "preact/hooks";
import { usePage } from "../page";
import { readColour } from "../widgets/colours";
import { rowLength } from "./Grid";

interface Props {
  ipu: number;
  colourOf(tile: number): string | undefined;
}

/** An IPU with a pixel for each tile. */
export function Thumbnail({ ipu, colourOf }: Props) {
  const count = usePage().report.device.tiles_per_ipu;
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current?.getContext("2d");
    if (!canvas) return;
    const resolved = new Map<string, string>();
    canvas.reset();
    for (let index = 0; index < count; ++index) {
      const colour = colourOf(ipu * count + index) ?? "var(--line)";
      if (!resolved.has(colour)) resolved.set(colour, readColour(colour));
      canvas.fillStyle = resolved.get(colour) ?? "";
      canvas.fillRect(index % rowLength, Math.floor(index / rowLength), 1, 1);
    }
  });
  return (
    <canvas
      ref={ref}
      class="thumbnail"
      width={Math.min(count, rowLength)}
      height={Math.ceil(count / rowLength)}
    />
  );
}
