import type { Place, Report, Source } from "../report";
import { type Group, type TileSet, tilesOf } from "../tiles";
import { findSource } from "./sources";

/** Something to point out at a line. */
export interface Mark extends Group {
  source: Source;
  line: number;
  text: string;
  tone: "bad" | "accent";
}

/** The suspects' places, the findings, and where the tiles of `scope` are, in that order. */
export function listMarks(report: Report, scope: TileSet): Mark[] {
  const marks = new Map<string, Mark>();
  const add = (place: Place | undefined, all: TileSet, text: string, tone: Mark["tone"]) => {
    const source = place && findSource(report, place);
    const tiles = all.intersect(scope);
    if (!source || !place.line || !tiles.size) return;
    const key = `${place.line} ${text} ${source.path}`;
    const joined = tilesOf([{ tiles }, marks.get(key) ?? { tiles }]);
    marks.set(key, { source, line: place.line, tiles: joined, text, tone });
  };
  for (const finding of report.diagnosis.findings)
    if (finding.suspect) add(finding, finding.tiles, finding.kind, "bad");
  for (const finding of report.checks?.findings ?? [])
    add(finding, finding.tiles, finding.kind, "bad");
  for (const { tiles, frames } of report.stacks)
    add(
      frames.find(({ variables }) => variables),
      tiles,
      "here now",
      "accent",
    );
  return [...marks.values()];
}
