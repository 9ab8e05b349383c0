import "./source.css";
import { usePage } from "../page";
import type { Place, Source } from "../report";
import { findSource, getLines, type Token } from "./sources";

export const Code = ({ tokens = [] }: { tokens?: Token[] }) => (
  <code>
    {tokens.map(({ text, kind }, index) => (
      <span key={index} class={kind}>
        {text}
      </span>
    ))}
  </code>
);

export const AgeWarning = ({ source }: { source: Source }) =>
  source.newer ? (
    <p class="notice age">{source.name} is newer than the program, so its lines may have moved.</p>
  ) : null;

/** The text of one line, if the page has it and can be sure of it. */
export function LineText({ place }: { place: Place }) {
  const source = findSource(usePage().report, place);
  return <Code tokens={source && !source.newer ? getLines(source)[(place.line ?? 0) - 1] : []} />;
}

/** A line, with `around` lines on each side. */
export function Snippet({ place, around }: { place: Place; around: number }) {
  const source = findSource(usePage().report, place);
  const { line = 0 } = place;
  if (!source) return <p class="muted">There is no source for this code.</p>;
  if (source.missing) return <p class="muted">The source is not shown: {source.missing}.</p>;
  const first = Math.max(line - around, 1);
  return (
    <div>
      <AgeWarning source={source} />
      <div class="snippet">
        {getLines(source)
          .slice(first - 1, line + around)
          .map((tokens, index) => (
            <div key={first + index} aria-current={first + index === line}>
              <span class="number">{first + index}</span>
              <Code tokens={tokens} />
            </div>
          ))}
      </div>
    </div>
  );
}
