import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { linkTo, useAddress } from "./address";
import { ChipView } from "./chip/ChipView";
import { FindingsView } from "./findings/FindingsView";
import { FlameView } from "./flame/FlameView";
import { Header } from "./Header";
import { MemoryView } from "./memory/MemoryView";
import { type Page, PageContext } from "./page";
import type { Report } from "./report";
import { SourceView } from "./source/SourceView";
import { StacksView } from "./stacks/StacksView";
import { TileSet } from "./tiles";
import { TimelineView } from "./timeline/TimelineView";
import { TrafficView } from "./traffic/TrafficView";

const views = [
  { id: "chip", title: "Chip", View: ChipView },
  { id: "stacks", title: "Stacks", View: StacksView },
  { id: "timeline", title: "Timeline", View: TimelineView },
  { id: "traffic", title: "Traffic", View: TrafficView },
  { id: "flame", title: "Flame graph", View: FlameView },
  { id: "source", title: "Source", View: SourceView },
  { id: "memory", title: "Memory", View: MemoryView },
  { id: "findings", title: "Findings", View: FindingsView },
] as const;

function usePrefersDark(): boolean {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [matches, setMatches] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setMatches(query.matches);
  }, [query]);
  return matches;
}

function useShortcuts({ go, select }: Page) {
  useLayoutEffect(() => {
    window.onkeydown = (event) => {
      if (event.target instanceof HTMLInputElement) return;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const view = views[Number(event.key) - 1];
      if (view) go({ view: view.id });
      else if (event.key === "Escape") select(TileSet.empty);
      else if (event.key === "/") document.getElementById("selection")?.focus();
      else return;
      event.preventDefault();
    };
  });
}

export function App({ report }: { report: Report }) {
  const [address, go] = useAddress();
  const prefersDark = usePrefersDark();
  const isDark = address.theme ? address.theme === "dark" : prefersDark;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  }, [isDark]);

  const selection = useMemo(
    () => TileSet.parse(address.tiles ?? "", report.device.tiles.size) ?? TileSet.empty,
    [address.tiles, report],
  );
  const page: Page = {
    report,
    address,
    go,
    isDark,
    selection,
    scope: selection.size ? selection : report.covered,
    tile: selection.first ?? report.focus,
    select: (tiles, minor) => go({ tiles: tiles.toString() }, minor),
  };
  useShortcuts(page);

  const { id: shown, title, View } = views.find(({ id }) => id === address.view) ?? views[0];
  const findings = report.checks?.findings.length;
  return (
    <PageContext.Provider value={page}>
      <Header>
        {views.map(({ id, title }, index) => (
          <a
            key={id}
            href={linkTo({ view: id })}
            aria-current={id === shown ? "page" : undefined}
            aria-keyshortcuts={`${index + 1}`}
            title={`Press ${index + 1}`}
          >
            {title}
            {id === "findings" && !!findings && <span class="count">{findings}</span>}
          </a>
        ))}
      </Header>
      <main class={`view-${shown}`} aria-label={title}>
        <View />
      </main>
    </PageContext.Provider>
  );
}
