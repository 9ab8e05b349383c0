import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import "./header.css";
import { formatCount } from "./format";
import { usePage } from "./page";
import type { Report } from "./report";
import { TileSet } from "./tiles";
import { Icon } from "./widgets/Icon";

function describeRun({ device, profile, core, exit_code }: Report): string[] {
  return [
    device.name,
    device.ipus > 1 && formatCount(device.ipus, "IPU"),
    formatCount(device.tiles.size, `${device.architecture} tile`),
    profile && formatCount(profile.cycles, "cycle"),
    exit_code !== undefined && `exit code ${exit_code}`,
    core && `core file ${core}`,
  ].filter((part) => typeof part === "string");
}

function SelectionField() {
  const { report, selection, select } = usePage();
  const [draft, setDraft] = useState<string>();
  const count = report.device.tiles.size;
  const typed = TileSet.parse(draft ?? "", count);

  const submit = (event: Event) => {
    event.preventDefault();
    if (!typed || draft === undefined) return;
    select(typed);
    setDraft(undefined);
    (document.activeElement as HTMLElement).blur();
  };
  return (
    <form class="selection" onSubmit={submit}>
      <label for="selection">Tiles</label>
      <input
        id="selection"
        value={draft ?? selection.toString()}
        placeholder="all, or type 0-3,7"
        autocomplete="off"
        aria-invalid={!typed}
        aria-keyshortcuts="/"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={() => setDraft(undefined)}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
      <button
        type="button"
        class="icon"
        aria-label="Clear the selection"
        title="Clear the selection (Esc)"
        disabled={!selection.size}
        onClick={() => select(TileSet.empty)}
      >
        <Icon name="close" />
      </button>
      {!typed && <p role="alert">Write tiles as 0-3,7. The last is {count - 1}.</p>}
    </form>
  );
}

/** Its children are the links to the views. */
export function Header({ children }: { children: ComponentChildren }) {
  const { report, go, isDark } = usePage();
  const otherTheme = isDark ? "light" : "dark";
  return (
    <header>
      <div class="identity">
        <svg class="logo" viewBox="0 0 9 9" aria-hidden="true">
          <path d="M0 0h4v4H0zM5 0h4v4H5zM0 5h4v4H0z" />
          <path d="M5 5h4v4H5z" />
        </svg>
        <strong>{report.program}</strong>
        <span class="muted">{describeRun(report).join("  ·  ")}</span>
        <span class="product">Colossus LLDB</span>
      </div>
      <nav aria-label="Views">{children}</nav>
      <div class="controls">
        <SelectionField />
        <button
          type="button"
          class="icon"
          aria-label={`Use the ${otherTheme} theme`}
          title={`Use the ${otherTheme} theme`}
          onClick={() => go({ theme: otherTheme }, true)}
        >
          <Icon name={otherTheme} />
        </button>
      </div>
    </header>
  );
}
