import type { ComponentChildren } from "preact";
import { linkTo } from "../address";
import { describeLine, formatCount } from "../format";
import { usePage } from "../page";
import type { Place } from "../report";
import { findSource } from "../source/sources";
import type { TileSet } from "../tiles";

/** Names some tiles, and selects them. */
export const TilesLink = ({ tiles }: { tiles: TileSet }) => (
  <a
    class="tiles"
    href={linkTo({ tiles: tiles.toString() })}
    title={`Select ${formatCount(tiles.size, "tile")}`}
  >
    {tiles.describe()}
  </a>
);

/** Opens a place in the source, if the page has its file. */
export function SourceLink({ place, children }: { place: Place; children: ComponentChildren }) {
  const source = findSource(usePage().report, place);
  if (!source) return <>{children}</>;
  return (
    <a href={linkTo({ view: "source", file: source.path, line: `${place.line}` })}>{children}</a>
  );
}

export const LineLink = ({ place }: { place: Place }) => (
  <span class="line">
    <SourceLink place={place}>{describeLine(place)}</SourceLink>
  </span>
);

/** A sentence in which the line of `place`, if it is named, is a link. */
export function Sentence({ text, place = {} }: { text: string; place?: Place }) {
  const line = describeLine(place);
  const at = place.line ? text.indexOf(line) : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)}
      <SourceLink place={place}>{line}</SourceLink>
      {text.slice(at + line.length)}
    </>
  );
}
