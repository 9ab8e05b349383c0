import { type HierarchyRectangularNode, hierarchy, partition } from "d3";
import { useMemo, useState } from "preact/hooks";
import "./flame.css";
import { capitalise, formatCount, formatInteger, formatShare } from "../format";
import { usePage } from "../page";
import type { CostFrame } from "../report";
import { Empty, NoProfile } from "../widgets/Empty";
import { SourceLink } from "../widgets/Links";
import { Meter } from "../widgets/Meter";
import { type Pointer, Tooltip } from "../widgets/Tooltip";
import { useLimit } from "../widgets/useLimit";
import { type Spending, SpendingNote, sumBy, useSpending } from "./costs";

interface Call {
  name: string;
  users: boolean;
  self: number;
  callees: Map<string, Call>;
}
type Node = HierarchyRectangularNode<Call>;

const rowHeight = 28;
const thinnest = 0.002;
const nameOf = (frame: CostFrame) => frame.function ?? "(no symbol)";

/** Merges the lines of each function, and lays the calls out from 0 to 1. */
function layOut({ frames, cycles }: Spending): Node {
  const make = (name: string, users: boolean): Call => ({
    name,
    users,
    self: 0,
    callees: new Map(),
  });
  const root = make("all", false);
  const calls: Call[] = [];
  for (const [index, frame] of frames.entries()) {
    const { callees } = calls[frame.caller] ?? root;
    const call = callees.get(nameOf(frame)) ?? make(nameOf(frame), frame.users);
    callees.set(call.name, call);
    call.self += cycles[index] ?? 0;
    calls.push(call);
  }
  const tree = hierarchy(root, ({ callees }) => callees.values()).sum(({ self }) => self);
  return partition<Call>()(tree.sort((a, b) => (b.value ?? 0) - (a.value ?? 0)));
}

function Graph({ spending, marked }: { spending: Spending; marked?: string }) {
  const root = useMemo(() => layOut(spending), [spending]);
  const [zoomed, zoom] = useState<Node>();
  const [hover, setHover] = useState<{ node: Node; at: Pointer }>();
  const top = zoomed?.ancestors().includes(root) ? zoomed : root;
  const scale = 1 / (top.x1 - top.x0);
  const wideEnough = (node: Node) => (node.x1 - node.x0) * scale >= thinnest;
  const nodes = [...top.ancestors().slice(1).reverse(), ...top.descendants().filter(wideEnough)];
  const share = (node: Node) => formatShare((node.value ?? 0) / spending.total);

  const renderNode = (node: Node) => {
    const { name, users } = node.data;
    const isAbove = node.depth < top.depth;
    const left = isAbove ? 0 : (node.x0 - top.x0) * scale;
    const width = isAbove ? 1 : (node.x1 - node.x0) * scale;
    return (
      <button
        key={`${node.depth} ${node.x0}`}
        type="button"
        class={`${users ? "users" : ""} ${isAbove ? "above" : ""} ${name === marked ? "marked" : ""}`}
        style={`left:${left * 100}%;width:${width * 100}%;top:${node.depth * rowHeight}px`}
        aria-label={`${name}, ${share(node)}`}
        onClick={() => zoom(node)}
        onPointerMove={(at) => setHover({ node, at })}
        onPointerLeave={() => setHover(undefined)}
      >
        {width > 0.025 && name} {width > 0.12 && <span>{share(node)}</span>}
      </button>
    );
  };
  return (
    <div class="flame">
      {nodes.map(renderNode)}
      {hover && (
        <Tooltip at={hover.at}>
          <strong>{hover.node.data.name}</strong>
          {formatCount(hover.node.value ?? 0, "cycle")} ({share(hover.node)}), of which{" "}
          {formatInteger(hover.node.data.self)} in itself
        </Tooltip>
      )}
    </div>
  );
}

function Functions({ spending, mark }: { spending: Spending; mark(name?: string): void }) {
  const all = useMemo(
    () => [...sumBy(spending, nameOf)].sort(([, a], [, b]) => b.self - a.self),
    [spending],
  );
  const [shown, more] = useLimit(all, 40);
  return (
    <aside class="card side" aria-label="Functions">
      <table class="data">
        <thead>
          <tr>
            <th>Function</th>
            <th class="number">Own cycles</th>
            <th class="number">With calls</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(([name, { self, total, frame }]) => (
            <tr key={name} onPointerEnter={() => mark(name)} onPointerLeave={() => mark()}>
              <td class="name" title={name}>
                <SourceLink place={frame}>{name}</SourceLink>
              </td>
              <td class="number">
                {formatInteger(self)} <Meter share={self / (all[0]?.[1].self ?? 1)} />
              </td>
              <td class="number">{formatShare(total / spending.total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </aside>
  );
}

export function FlameView() {
  const { report, scope } = usePage();
  const spending = useSpending();
  const [marked, mark] = useState<string>();
  if (!report.profile) return <NoProfile />;
  const { sampled } = report.profile;
  if (!spending.total)
    return (
      <Empty title="There are no cycles to show">
        {sampled ? capitalise(sampled) : `The profile has no code for ${scope.describe()}`}.
      </Empty>
    );
  return (
    <>
      <section class="card full" aria-label="Calls">
        <div class="toolbar">
          <h2>Calls</h2>
          <SpendingNote spending={spending} />
          <span class="spacer" />
          <span class="muted hint">Your code is in bold. Click to zoom.</span>
        </div>
        {sampled && <p class="notice">Callers are not known: {sampled}.</p>}
        <Graph spending={spending} marked={marked} />
      </section>
      <Functions spending={spending} mark={mark} />
    </>
  );
}
