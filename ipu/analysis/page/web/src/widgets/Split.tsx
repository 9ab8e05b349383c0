import type { Totals } from "../report";
import { activities } from "../timeline/activities";

/** A bar of compute, sync and exchange. The numbers always stand beside it. */
export const Split = ({ totals }: { totals: Totals }) => (
  <div class="split" aria-hidden="true">
    {activities.map((kind) => (
      <span key={kind} class={kind} style={{ flexGrow: totals[kind] }} />
    ))}
  </div>
);

export function SplitKey(props: { totals: Totals; describe(cycles: number): string }) {
  return (
    <ul class="key">
      {activities.map((kind) => (
        <li key={kind}>
          <span class={`swatch ${kind}`} /> {props.describe(props.totals[kind])}{" "}
          <span class="muted">{kind}</span>
        </li>
      ))}
    </ul>
  );
}
