import { greatest, max } from "d3";
import { useMemo } from "preact/hooks";
import { linkTo } from "../address";
import { type Spending, SpendingNote, sumBy, useSpending } from "../flame/costs";
import { formatInteger, formatShare } from "../format";
import { usePage } from "../page";
import type { Report, Source } from "../report";
import { Empty } from "../widgets/Empty";
import { Meter } from "../widgets/Meter";
import { useScrollTo } from "../widgets/useScrollTo";
import { Instructions } from "./Instructions";
import { listMarks, type Mark } from "./marks";
import { AgeWarning, Code } from "./Snippet";
import { findSource, getLines } from "./sources";

const sumLines = (report: Report, spending: Spending, source?: Source) =>
  sumBy(spending, (frame) => (findSource(report, frame) === source ? frame.line : undefined));

interface ListingProps {
  source: Source;
  line: number;
  costs: ReturnType<typeof sumLines>;
  total: number;
  marks: readonly Mark[];
}

function Listing({ source, line: current, costs, total, marks }: ListingProps) {
  const { go } = usePage();
  const target = useScrollTo<HTMLTableRowElement>(`${source.path}:${current}`);
  const lines = getLines(source);
  const most = max(costs, ([line, cost]) => (line ? cost.total : 0)) ?? 0;
  const choose = (line: number) => go({ file: source.path, line: `${line}` }, true);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !lines[current + step - 1]) return;
    event.preventDefault();
    choose(current + step);
  };
  const renderLine = (line: number) => {
    const cost = costs.get(line);
    return (
      <tr
        key={line}
        ref={line === current ? target : undefined}
        aria-current={line === current}
        onClick={() => choose(line)}
      >
        {total > 0 && (
          <>
            <td class="number">{cost?.self ? formatInteger(cost.self) : ""}</td>
            <td class="number">
              {cost && formatShare(cost.total / total)}{" "}
              {cost && <Meter share={cost.total / most} />}
            </td>
          </>
        )}
        <th scope="row" class="address number">
          {line}
        </th>
        <td class="text">
          <Code tokens={lines[line - 1]} />
          {marks.map(
            (mark) =>
              mark.line === line && (
                <span key={mark.text} class={`badge ${mark.tone}`}>
                  {mark.text}: {mark.tiles.describe()}
                </span>
              ),
          )}
        </td>
      </tr>
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys choose a line
    <section class="listing" aria-label={source.name} tabIndex={0} onKeyDown={onKeyDown}>
      <table>
        {total > 0 && (
          <thead>
            <tr>
              <th>Own cycles</th>
              <th>With calls</th>
              <th colSpan={2} />
            </tr>
          </thead>
        )}
        <tbody>{lines.map((_, index) => renderLine(index + 1))}</tbody>
      </table>
    </section>
  );
}

export function SourceView() {
  const { report, address, scope } = usePage();
  const spending = useSpending();
  const marks = useMemo(() => listMarks(report, scope), [report, scope]);
  const files = useMemo(
    () => sumBy(spending, (frame) => findSource(report, frame)),
    [report, spending],
  );
  const ownCycles = (source: Source) => files.get(source)?.self ?? 0;
  const sources = [...report.sources].sort((a, b) => ownCycles(b) - ownCycles(a));
  const source =
    sources.find(({ path }) => path === address.file) ?? marks[0]?.source ?? sources[0];
  const costs = useMemo(() => sumLines(report, spending, source), [report, spending, source]);
  if (!source)
    return (
      <Empty title="There is no source">
        No place that this page names has a line. Build the program with <code>-g</code>.
      </Empty>
    );

  const ownMarks = marks.filter((mark) => mark.source === source);
  const [costliest] = greatest(costs, ([line, cost]) => (line ? cost.self : -1)) ?? [];
  const line = Number(address.line) || (ownMarks[0]?.line ?? costliest ?? 0);
  return (
    <>
      <section class="card file full">
        <div class="toolbar">
          <nav class="segments" aria-label="Files">
            {sources.map((one) => (
              <a
                key={one.path}
                href={linkTo({ file: one.path, line: "" })}
                title={one.path}
                aria-current={one === source}
              >
                {one.name}
              </a>
            ))}
          </nav>
          <span class="spacer" />
          {spending.total > 0 && <SpendingNote spending={spending} />}
        </div>
        <AgeWarning source={source} />
        {source.missing ? (
          <Empty title="The source is not shown">{source.missing}.</Empty>
        ) : (
          <Listing {...{ source, line, costs }} total={spending.total} marks={ownMarks} />
        )}
      </section>
      <Instructions {...{ source, line }} />
    </>
  );
}
