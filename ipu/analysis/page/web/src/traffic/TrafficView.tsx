import { sum } from "d3";
import { useMemo } from "preact/hooks";
import "./traffic.css";
import { formatBytes, formatCount, formatInteger } from "../format";
import { usePage } from "../page";
import type { Traffic } from "../report";
import { TileSet } from "../tiles";
import { Empty, NoProfile, NotCounted } from "../widgets/Empty";
import { TilesLink } from "../widgets/Links";
import { Meter } from "../widgets/Meter";
import { useLimit } from "../widgets/useLimit";
import { type Flow, listFlows, sendersOf } from "./flows";
import { Matrix } from "./Matrix";

function FlowTable({ flows, omitted }: { flows: readonly Flow[]; omitted: number }) {
  const [shown, more] = useLimit(flows, 40);
  const total = sum(flows, ({ count, bytes }) => count * bytes);
  const pairs = sum(flows, ({ count }) => count);
  return (
    <aside class="card side" aria-label="The heaviest traffic">
      <h2>
        {formatBytes(total)} between {formatCount(pairs, "pair")} of tiles
      </h2>
      {omitted > 0 && (
        <p class="muted">The page had no room for the lightest pairs: {formatBytes(omitted)}.</p>
      )}
      <table class="data">
        <thead>
          <tr>
            <th>From</th>
            <th>To</th>
            <th class="number">Bytes from each</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((flow) => (
            <tr key={`${flow.first} ${flow.receiver}`}>
              <td>
                <TilesLink tiles={sendersOf(flow)} />
              </td>
              <td>
                <TilesLink tiles={TileSet.of([flow.receiver])} />
              </td>
              <td class="number">
                {formatInteger(flow.bytes)} <Meter share={flow.bytes / (flows[0]?.bytes ?? 1)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </aside>
  );
}

function Flows({ traffic }: { traffic: Traffic }) {
  const { selection } = usePage();
  const flows = useMemo(
    () =>
      listFlows(traffic, selection).sort(
        (a, b) => b.bytes - a.bytes || a.first - b.first || a.receiver - b.receiver,
      ),
    [traffic, selection],
  );
  if (!flows.length)
    return (
      <Empty title="There is no traffic">
        {selection.size
          ? `No data has gone to or from ${selection.describe()}.`
          : "No tile has received data from another."}
      </Empty>
    );
  return (
    <>
      <section class="card full">
        <Matrix flows={flows} />
      </section>
      <FlowTable flows={flows} omitted={traffic.omitted_bytes} />
    </>
  );
}

export function TrafficView() {
  const { profile, traffic } = usePage().report;
  if (!profile) return <NoProfile />;
  return traffic ? <Flows traffic={traffic} /> : <NotCounted what="who sent to whom" />;
}
