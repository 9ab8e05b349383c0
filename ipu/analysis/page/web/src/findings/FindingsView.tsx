import "./findings.css";
import { capitalise, formatCount } from "../format";
import { usePage } from "../page";
import type { Checks, Finding } from "../report";
import { Snippet } from "../source/Snippet";
import { Empty } from "../widgets/Empty";
import { LineLink, Sentence, TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";

function Entry({ finding }: { finding: Finding }) {
  return (
    <li class="card finding">
      <div class="heading">
        <span class="badge bad">{finding.kind}</span>
        <h2>{capitalise(finding.message)}</h2>
        <span class="spacer" />
        <TilesLink tiles={finding.tiles} />
      </div>
      {finding.notes.map(({ message, frames: [innermost, ...callers] }, index) => (
        <div key={index} class="note">
          <div>
            <p>
              <Sentence text={capitalise(message)} place={innermost} />
            </p>
            {callers.slice(0, 6).map((caller, index) => (
              <p key={index} class="detail">
                called from {caller.function} <LineLink place={caller} />
              </p>
            ))}
          </div>
          {innermost && <Snippet place={innermost} around={1} />}
        </div>
      ))}
    </li>
  );
}

function Checkers({ checks }: { checks: Checks }) {
  return (
    <section class="card checkers" aria-label="Checkers">
      {checks.checkers.map(({ kind, tiles, limits }) => {
        const found = checks.findings.filter((finding) => finding.kind === kind).length;
        return (
          <div key={kind} class={tiles.size ? undefined : "muted"}>
            <h3>{kind}</h3>
            <strong>{tiles.size || found ? formatCount(found, "finding") : "off"}</strong>
            {tiles.size > 0 && <p class="muted">checking {tiles.describe()}</p>}
            {limits.map(({ tiles, message }) => (
              <p key={`${tiles}${message}`} class="detail">
                On {tiles.describe()}, it is {message}
              </p>
            ))}
          </div>
        );
      })}
    </section>
  );
}

export function FindingsView() {
  const { report, scope } = usePage();
  const { checks } = report;
  const all = checks?.findings ?? [];
  const inScope = all.filter(({ tiles }) => tiles.intersect(scope).size);
  const [findings, more] = useLimit(inScope, 20);
  if (!checks)
    return (
      <Empty title="There are no checkers">
        Only a simulated device has them, and this is {report.device.name}.
      </Empty>
    );
  if (!all.length && !checks.checkers.some(({ enabled }) => enabled))
    return (
      <Empty title="No checker was on">
        They catch races, uninitialised values, stack overflows, accesses out of bounds and NaNs.
        Use <code>ipu-run --check</code>, or in LLDB <code>ipu check enable</code>.
      </Empty>
    );
  const elsewhere = all.length - inScope.length;
  return (
    <div class="column">
      <Checkers checks={checks} />
      <ul class="findings">
        {findings.map((finding, index) => (
          <Entry key={index} finding={finding} />
        ))}
      </ul>
      {more}
      {!all.length && <Empty title="No findings">The checkers that were on found nothing.</Empty>}
      {elsewhere > 0 && (
        <p class="muted" role="status">
          Not shown: {formatCount(elsewhere, "finding")} on tiles outside the selection.
        </p>
      )}
    </div>
  );
}
