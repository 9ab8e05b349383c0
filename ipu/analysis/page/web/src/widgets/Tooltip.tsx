import type { ComponentChildren } from "preact";

export interface Pointer {
  clientX: number;
  clientY: number;
}

/** Floats beside the pointer, on the side that has more room. */
export function Tooltip({ at, children }: { at: Pointer; children: ComponentChildren }) {
  const gap = 14;
  const { clientX: x, clientY: y } = at;
  const across = x < innerWidth * 0.6 ? { left: x + gap } : { right: innerWidth - x + gap };
  const down = y < innerHeight * 0.75 ? { top: y + gap } : { bottom: innerHeight - y + gap };
  const style = Object.entries({ ...across, ...down }).map(([side, to]) => `${side}:${to}px`);
  return (
    <div class="tooltip" role="tooltip" style={style.join(";")}>
      {children}
    </div>
  );
}
