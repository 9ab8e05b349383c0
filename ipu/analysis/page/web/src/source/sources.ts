// Finds the file of a place, and splits files into coloured lines.

import type { ElementContent, RootContent } from "hast";
import cpp from "highlight.js/lib/languages/cpp";
import { createLowlight } from "lowlight";
import type { Place, Report, Source } from "../report";

export interface Token {
  text: string;
  /** A class of highlight.js's. */
  kind?: string;
}

/** A place has only its file's name. Its function tells two files of one name apart. */
export function findSource({ sources }: Report, place: Place): Source | undefined {
  let found = place.line ? sources.filter(({ name }) => name === place.file) : [];
  if (found.length > 1)
    found = found.filter(({ functions }) => functions.includes(place.function ?? ""));
  return found.length === 1 ? found[0] : undefined;
}

const highlighter = createLowlight({ cpp });
const longestToHighlight = 200_000;
const known = new Map<Source, Token[][]>();

function split(nodes: readonly (RootContent | ElementContent)[], lines: Token[][], kind?: string) {
  for (const node of nodes) {
    if (node.type === "element") {
      split(node.children, lines, (node.properties.className as string[])[0]);
    } else if (node.type === "text") {
      for (const [index, text] of node.value.split("\n").entries()) {
        if (index) lines.push([]);
        lines.at(-1)?.push({ text, kind });
      }
    }
  }
}

/** The first is line 1. */
export function getLines(source: Source): Token[][] {
  let lines = known.get(source);
  if (!lines) {
    const value = source.text?.replace(/\n$/, "") ?? "";
    const isPlain = /\.s$/i.test(source.name) || value.length > longestToHighlight;
    lines = value ? [[]] : [];
    split(
      isPlain ? [{ type: "text", value }] : highlighter.highlight("cpp", value).children,
      lines,
    );
    known.set(source, lines);
  }
  return lines;
}
