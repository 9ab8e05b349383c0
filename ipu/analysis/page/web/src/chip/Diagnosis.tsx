import { linkTo } from "../address";
import { capitalise, formatCount } from "../format";
import { usePage } from "../page";
import type { Diagnosed } from "../report";
import { LineLink, Sentence, TilesLink } from "../widgets/Links";
import { useLimit } from "../widgets/useLimit";

/** The answer, in one sentence, and what to do next. */
export function Verdict() {
  const { diagnosis, checks } = usePage().report;
  const advice = diagnosis.findings.find((finding) => finding.advice)?.advice;
  const step = diagnosis.first_wrong_step;
  const findings = checks?.findings ?? [];
  const hasFailed = diagnosis.verdict === "hang" || diagnosis.verdict === "fault";
  const hasSucceeded = diagnosis.verdict === "exited" && !diagnosis.findings.length;
  // If the program has come to a good end, the news is what a checker found.
  const news = hasSucceeded ? findings[0] : undefined;
  const summary = `${capitalise(diagnosis.summary)}.`;
  return (
    <section class={`verdict ${hasFailed || news ? "bad" : hasSucceeded ? "good" : "notable"}`}>
      <span class="badge">{capitalise(news?.kind ?? diagnosis.verdict)}</span>
      <div>
        <h1>{news ? `On ${news.tiles.describe()}, ${news.message}.` : summary}</h1>
        {step && (
          <p>
            {diagnosis.verdict === "hang" ? "First wrong step" : "Out of step"}:{" "}
            <Sentence text={step.message} place={step} />.
          </p>
        )}
        {advice && <p>Next: {advice}.</p>}
        {findings.length > 0 && (
          <p>
            {news && summary} The checkers made{" "}
            <a href={linkTo({ view: "findings" })}>{formatCount(findings.length, "finding")}</a>.
          </p>
        )}
      </div>
    </section>
  );
}

function Entry({ finding }: { finding: Diagnosed }) {
  return (
    <li>
      <div class="heading">
        <TilesLink tiles={finding.tiles} />
        {finding.threads && <span class="muted">{finding.threads}</span>}
        <span class={finding.suspect ? "badge bad" : "badge"}>
          {finding.suspect && "suspect: "}
          {finding.kind}
        </span>
        <LineLink place={finding} />
      </div>
      <p>{capitalise(finding.message)}</p>
      {finding.details.map((detail) => (
        <p key={detail} class="detail">
          {detail}
        </p>
      ))}
    </li>
  );
}

export function DiagnosisList() {
  const [findings, more] = useLimit(usePage().report.diagnosis.findings, 10);
  if (!findings.length) return null;
  return (
    <section class="card">
      <h2>Diagnosis</h2>
      <ul class="entries">
        {findings.map((finding, index) => (
          <Entry key={index} finding={finding} />
        ))}
      </ul>
      {more}
    </section>
  );
}
