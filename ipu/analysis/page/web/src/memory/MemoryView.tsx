import { range, sum } from "d3";
import { useState } from "preact/hooks";
import "./memory.css";
import { formatAddress, formatBytes, formatInteger, formatShare } from "../format";
import { usePage } from "../page";
import type { Area, Extent, ProgramMemory, Usage } from "../report";
import { findGroup } from "../tiles";
import { Empty } from "../widgets/Empty";
import { TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";
import { findUse, measureUse } from "./usage";

const kinds = ["code", "data", "heap", "stack"] as const;

interface Contents {
  program: ProgramMemory;
  usage: Usage;
  /** What the reader is pointing at in a table. */
  marked?: Extent;
}

/** A row for each bank, or for each pair of them that is interleaved. */
function Region({ index, program, usage, marked }: Contents & { index: number }) {
  const { regions, bank_size } = usePage().report.memory;
  const { address, size } = regions[index] ?? { address: 0, size: 0 };
  const step = bank_size * (index + 1);
  const renderRow = (begin: number) => {
    const bank = (begin - (regions[0]?.address ?? 0)) / bank_size;
    const span = (from: number, to: number) => {
      const [left, right] = [Math.max(from - begin, 0), Math.min(to - begin, step)];
      const percent = (bytes: number) => `${(100 * bytes) / step}%`;
      return left < right ? { left: percent(left), width: percent(right - left) } : undefined;
    };
    const renderArea = (area: Area) => {
      const whole = span(area.address, area.address + area.size);
      const used = span(...findUse(area, usage));
      return (
        whole && [
          <span key="room" class={`room ${area.kind}`} style={whole} />,
          used && <span key="used" class={`used ${area.kind}`} style={used} />,
          <span
            key="name"
            class="name"
            style={whole}
            title={`${area.name}: ${formatBytes(area.size)}`}
          >
            {Number.parseFloat(whole.width) > 11 && area.name}
          </span>,
        ]
      );
    };
    const mark = marked && span(marked.address, marked.address + marked.size);
    return (
      <tr key={begin}>
        <th scope="row">{index ? `${bank}, ${bank + 1}` : bank}</th>
        <td class="address">{formatAddress(begin)}</td>
        <td class="bank">
          {program.areas.map(renderArea)}
          {mark && <span class="marked" style={mark} />}
        </td>
      </tr>
    );
  };
  return (
    <table class="region" style={{ flexGrow: index + 1.5 }}>
      <caption>
        <strong>Region {index}</strong>{" "}
        <span class="muted">{index ? "interleaves its banks in pairs" : "can hold code"}</span>
      </caption>
      <tbody>{range(address, address + size, step).map(renderRow)}</tbody>
    </table>
  );
}

interface TableProps<T> {
  title: string;
  rows: readonly T[];
  mark(extent?: Extent): void;
  describeUse?(row: T): string;
}

function Extents<T extends Extent>({ title, rows, mark, describeUse }: TableProps<T>) {
  const [shown, more] = useLimit(rows, 14);
  return (
    <section class="card">
      <table class="data" aria-label={title}>
        <thead>
          <tr>
            <th>{title}</th>
            <th>Address</th>
            <th>Banks</th>
            <th class="number">Bytes</th>
            {describeUse && <th class="number">In use</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.address} onPointerEnter={() => mark(row)} onPointerLeave={() => mark()}>
              <td class="name" title={row.name}>
                {row.name}
              </td>
              <td class="address">{formatAddress(row.address)}</td>
              <td>{row.banks}</td>
              <td class="number">{formatInteger(row.size)}</td>
              {describeUse && <td class="number">{describeUse(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {!rows.length && <p class="muted">The program's symbols name none.</p>}
      {more}
    </section>
  );
}

export function MemoryView() {
  const { report, tile } = usePage();
  const [marked, mark] = useState<Extent>();
  const program = findGroup(report.memory.programs, tile);
  const usage = program && findGroup(program.usage, tile);
  if (!program || !usage)
    return (
      <Empty title={`There is no map of tile ${tile}`}>
        It is running or has no program, or this page does not cover it.
      </Empty>
    );

  const total = sum(report.memory.regions, ({ size }) => size);
  const used = (kind?: string) =>
    sum(program.areas, (area) => (!kind || area.kind === kind ? measureUse(area, usage) : 0));
  const describeUse = (area: Area) => {
    const bytes = usage.in_use[area.name];
    if (bytes === undefined) return "";
    return `${bytes > area.size ? "overflowed: " : ""}${formatInteger(bytes)}`;
  };
  // Padding, and the scratch above each stack, would only double the rows.
  const areas = program.areas.filter(({ kind, name, size }) =>
    kind === "free" ? size >= 16 : !name.startsWith("scratch of "),
  );
  return (
    <div class="column">
      <section class="card">
        <div class="toolbar">
          <h2>Tile {tile}</h2>
          <span>
            {formatInteger(used())} of {formatBytes(total)} in use ({formatShare(used() / total)})
          </span>
          <span class="spacer" />
          {program.tiles.size > 1 && (
            <span class="muted">
              The layout is that of <TilesLink tiles={program.tiles} />
            </span>
          )}
        </div>
        <div class="regions">
          {[0, 1].map((index) => (
            <Region key={index} {...{ index, program, usage, marked }} />
          ))}
        </div>
        <ul class="key">
          {kinds.map((kind) => (
            <li key={kind}>
              <span class={`swatch used ${kind}`} /> {formatInteger(used(kind))}{" "}
              <span class="muted">{kind}</span>
            </li>
          ))}
          <li>
            <span class="swatch room" /> <span class="muted">set aside, and not in use</span>
          </li>
        </ul>
      </section>
      <div class="pair">
        <Extents title="Areas" rows={areas} mark={mark} describeUse={describeUse} />
        <Extents title="Largest variables" rows={program.variables} mark={mark} />
      </div>
    </div>
  );
}
