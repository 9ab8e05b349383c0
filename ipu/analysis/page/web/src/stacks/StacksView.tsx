import { useMemo } from "preact/hooks";
import "./stacks.css";
import { rowLength } from "../chip/Grid";
import { Thumbnail } from "../chip/Thumbnail";
import { describeThreads, formatCount } from "../format";
import { usePage } from "../page";
import { LineText } from "../source/Snippet";
import { tilesOf } from "../tiles";
import { Empty } from "../widgets/Empty";
import { LineLink, TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";
import { type Branch, mergeStacks } from "./tree";

function Node({ branch, isOdd }: { branch: Branch; isOdd: boolean }) {
  const { report, selection } = usePage();
  const { tiles } = branch;
  const selected = tiles.intersect(selection).size;
  const [calls, more] = useLimit(branch.calls, 40);
  return (
    <li class={selection.size && !selected ? "branch unselected" : "branch"}>
      <div class="card">
        <div class="calls">
          <div class="heading">
            <TilesLink tiles={tiles} />
            <span class="muted">
              {tiles.size > 1 && `${formatCount(tiles.size, "tile")}, `}
              {describeThreads(branch.threads)}
            </span>
            {isOdd && <span class="badge bad">the odd one out</span>}
            {selected > 0 && <span class="badge accent">{selected} selected</span>}
          </div>
          {calls.map(({ frame, times }, index) => (
            <div key={index} class={frame.line ? "call" : "call muted"}>
              <span title={frame.function}>
                {frame.function} {times > 1 && <span class="badge">{times} times</span>}
              </span>
              <LineLink place={frame} />
              <LineText place={frame} />
            </div>
          ))}
          {more}
        </div>
        {report.device.ipus === 1 && report.device.tiles.size > rowLength && (
          <Thumbnail
            ipu={0}
            colourOf={(tile) => (tiles.has(tile) ? "var(--compute)" : undefined)}
          />
        )}
      </div>
      {branch.branches.length > 0 && <Branches branches={branch.branches} />}
    </li>
  );
}

function Branches({ branches, areRoots }: { branches: readonly Branch[]; areRoots?: boolean }) {
  const { selection } = usePage();
  const largest = branches.at(-1);
  // Whatever is left out, the selected tiles and the norm are shown.
  const matters = (branch: Branch) => branch === largest || branch.tiles.intersect(selection).size;
  const [shown, more] = useLimit(
    [...branches.filter(matters), ...branches.filter((branch) => !matters(branch))],
    12,
  );
  // At the roots, a supervisor would be compared with its workers.
  const isOdd = ({ weight }: Branch) =>
    !areRoots && branches.length <= 3 && weight * 3 <= (largest?.weight ?? 0);
  return (
    <ul class={areRoots ? "tree" : "branches"}>
      {branches.map(
        (branch, index) =>
          shown.includes(branch) && <Node key={index} branch={branch} isOdd={isOdd(branch)} />,
      )}
      {more && <li>{more}</li>}
    </ul>
  );
}

export function StacksView() {
  const { report } = usePage();
  const roots = useMemo(() => mergeStacks(report.stacks), [report]);
  const others = report.covered.minus(tilesOf(report.stacks));
  if (!roots.length)
    return (
      <Empty title="No tile has a stack">
        {report.diagnosis.verdict === "exited"
          ? "Every tile has exited. The flame graph shows the stacks that they had on the way."
          : "A tile has one while it is stopped, waits at a barrier, or has faulted."}
      </Empty>
    );
  return (
    <div class="column">
      <p class="muted">
        The stacks of all tiles as one tree, outermost call first. It branches where they differ.
      </p>
      <Branches branches={roots} areRoots />
      {others.size > 0 && (
        <p class="muted">
          Running or exited, and so without a stack: <TilesLink tiles={others} />
        </p>
      )}
    </div>
  );
}
