import { formatAddress, formatCount, formatInteger } from "../format";
import { usePage } from "../page";
import type { Source } from "../report";
import { TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";
import { useScrollTo } from "../widgets/useScrollTo";
import { findSource } from "./sources";

/** The machine code of the function that has one line, with that line's part marked. */
export function Instructions({ source, line }: { source: Source; line: number }) {
  const { report, tile } = usePage();
  const own = (report.listings ?? []).filter(
    (listing) =>
      findSource(report, listing) === source &&
      listing.instructions.some((one) => one.line === line),
  );
  const listing = own.find(({ tiles }) => tiles.has(tile)) ?? own[0];
  const instructions = listing?.instructions ?? [];
  const first = instructions.findIndex((one) => one.line === line);
  const start = Math.max(first - 100, 0);
  const [shown, more] = useLimit(instructions.slice(start), 400);
  const target = useScrollTo<HTMLTableRowElement>(`${source.path}:${line}`);
  if (!report.listings?.length) return null;
  return (
    <aside class="card side file full" aria-label="Instructions">
      <div class="toolbar">
        <h2>{listing?.function ?? "Instructions"}</h2>
        {listing && (
          <span class="muted hint">
            Cycles of <TilesLink tiles={listing.tiles} />
          </span>
        )}
      </div>
      {!listing && <p class="empty muted">Click a line of one of the costliest functions.</p>}
      <div class="listing">
        <table>
          {listing && (
            <thead>
              <tr>
                <th>Cycles</th>
                <th>Address</th>
                <th />
              </tr>
            </thead>
          )}
          <tbody>
            {shown.map((one, index) => (
              <tr
                key={one.address}
                ref={start + index === first ? target : undefined}
                aria-current={one.line === line}
                title={`Line ${one.line ?? "unknown"}, issued ${formatCount(one.issues, "time")}`}
              >
                <td class="number">{one.cycles ? formatInteger(one.cycles) : ""}</td>
                <td class="address">{formatAddress(one.address)}</td>
                <td class="text">
                  <code>{one.text}</code>
                  {one.rpt && <span class="badge accent">rpt</span>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {more}
      </div>
    </aside>
  );
}
