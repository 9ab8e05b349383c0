import { useState } from "preact/hooks";
import "./panel.css";
import { formatCount, formatInteger } from "../format";
import { usePage } from "../page";
import type { Frame, Variable } from "../report";
import { Snippet } from "../source/Snippet";
import { findGroup, TileSet } from "../tiles";
import { Icon } from "../widgets/Icon";
import { LineLink } from "../widgets/Links";
import { Split, SplitKey } from "../widgets/Split";
import { useLimit } from "../widgets/useLimit";

const threads = ["supervisor", ...[0, 1, 2, 3, 4, 5].map((worker) => `worker ${worker}`)];

function Variables({ title, variables = [] }: { title: string; variables?: Variable[] }) {
  const { tile } = usePage();
  const rows = variables.flatMap(({ name, values }) => {
    const found = findGroup(values, tile);
    return found ? { name, ...found } : [];
  });
  if (!rows.length) return null;
  return (
    <section>
      <h3>{title}</h3>
      <table class="variables" aria-label={title}>
        <tbody>
          {rows.map(({ name, value, error }, index) => (
            <tr key={index}>
              <th scope="row" title={name}>
                {name}
              </th>
              <td class={error && "muted"}>{value ?? error}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Stack({ frames }: { frames: readonly Frame[] }) {
  const innermostOfUser = frames.findIndex(({ variables }) => variables);
  const firstWithLine = frames.findIndex(({ line }) => line);
  const [chosen, choose] = useState(
    [innermostOfUser, firstWithLine].find((index) => index >= 0) ?? 0,
  );
  const [shown, more] = useLimit(frames, Math.max(8, chosen + 2));
  const frame = frames[chosen];
  return (
    <>
      <ol class="frames" aria-label="Stack">
        {shown.map((frame, index) => (
          <li key={index} aria-current={index === chosen}>
            <button type="button" title={frame.function} onClick={() => choose(index)}>
              <span class="muted">#{index}</span> {frame.function ?? "?"}
            </button>
            <LineLink place={frame} />
          </li>
        ))}
      </ol>
      {more}
      {frame && <Snippet place={frame} around={3} />}
      <Variables title="Locals" variables={frame?.variables} />
    </>
  );
}

function Contexts() {
  const { report, tile } = usePage();
  const contexts = report.contexts.filter(({ tiles }) => tiles.has(tile));
  const [chosen, choose] = useState(contexts.find(({ focus }) => focus)?.thread);
  if (!contexts.length) return null;
  const context = contexts.find(({ thread }) => thread === chosen);
  const stack = report.stacks.find(({ tiles, thread }) => thread === chosen && tiles.has(tile));
  return (
    <section>
      <h3>Contexts</h3>
      <div class="segments contexts">
        {threads.map((name) => {
          const own = contexts.find(({ thread }) => thread === name);
          return (
            <button
              key={name}
              type="button"
              disabled={!own}
              aria-current={name === chosen}
              aria-label={name}
              title={`${name}: ${own ? (own.reason ?? "live") : "idle"}`}
              onClick={() => choose(name)}
            >
              {name.replace("worker ", "W").replace("sup", "Sup")}
              {own?.faulted && <b> !</b>}
            </button>
          );
        })}
      </div>
      {context?.reason && context.reason !== findGroup(report.tiles, tile)?.reason && (
        <p class="reason">{context.reason}</p>
      )}
      {stack && <Stack key={chosen} frames={stack.frames} />}
    </section>
  );
}

function Cycles() {
  const { report, tile } = usePage();
  const own = findGroup(report.profile?.groups ?? [], tile);
  if (!own) return null;
  return (
    <section>
      <h3>Cycles</h3>
      <Split totals={own} />
      <SplitKey totals={own} describe={formatInteger} />
    </section>
  );
}

/** All that the page knows of one tile. */
export function TilePanel() {
  const { report, selection, select, tile } = usePage();
  const group = findGroup(report.tiles, tile);
  const status = group?.exit_status;
  const step = (name: "previous" | "next", to: number) => (
    <button
      type="button"
      class="icon"
      aria-label={`The ${name} tile`}
      disabled={!report.device.tiles.has(to)}
      onClick={() => select(TileSet.of([to]), true)}
    >
      <Icon name={name} />
    </button>
  );
  return (
    <aside class="card side panel" aria-label="The tile">
      <div class="heading">
        <h2>Tile {tile}</h2>
        {group && <span class="badge">{group.state}</span>}
        {report.diagnosis.suspects.has(tile) && <span class="badge bad">suspect</span>}
        <span class="spacer" />
        {step("previous", tile - 1)}
        {step("next", tile + 1)}
      </div>
      {selection.size > 1 && (
        <p class="muted">The first of {formatCount(selection.size, "selected tile")}.</p>
      )}
      <p class="muted">
        {!group && "This page does not cover it."}
        {status === undefined ? group?.reason : `Its exit status is ${status}.`}
      </p>
      <Variables title="Expressions" variables={report.expressions} />
      <Contexts key={tile} />
      <Variables title="Fields of the vertex" variables={report.fields} />
      <Variables title="Globals" variables={report.globals} />
      {report.without_variables.has(tile) && (
        <p class="muted">
          The page had no room for this tile's variables. In LLDB,{" "}
          <code>ipu report -t {tile} FILE</code> keeps them.
        </p>
      )}
      <Cycles />
    </aside>
  );
}
