import { range } from "d3";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import "./chip.css";
import { linkTo } from "../address";
import { formatCount } from "../format";
import { usePage } from "../page";
import { indexByTile, TileSet } from "../tiles";
import type { TileClass } from "./classes";
import { DiagnosisList, Verdict } from "./Diagnosis";
import { Grid, rowLength } from "./Grid";
import { chooseLayer, listLayers } from "./layers";
import { renderMark, styleOf } from "./marks";
import { ProfileSummary } from "./ProfileSummary";
import { Thumbnail } from "./Thumbnail";
import { TilePanel } from "./TilePanel";

/** A device with more rows than a full chip is shown one IPU at a time. */
const mostRows = 23;

function Legend({ classes }: { classes: readonly TileClass[] }) {
  const { suspects } = usePage().report.diagnosis;
  const entry = (tiles: TileSet, label: string, swatch: ComponentChildren) => (
    <li key={label}>
      <a href={linkTo({ tiles: tiles.toString() })} title={`Select ${tiles.describe()}: ${label}`}>
        {swatch}
        <span class="label">{label}</span>
        <span class="muted">({formatCount(tiles.size, "tile")})</span>
      </a>
    </li>
  );
  return (
    <ul class="legend" aria-label="Legend">
      {suspects.size > 0 && entry(suspects, "suspect", <span class="swatch suspect" />)}
      {classes.map((one) =>
        entry(
          one.tiles,
          one.label,
          <span class="swatch" style={styleOf(one)}>
            {renderMark(one)}
          </span>,
        ),
      )}
    </ul>
  );
}

function IpuPicker({ classOf }: { classOf: readonly (TileClass | undefined)[] }) {
  const { report, tile } = usePage();
  const { ipus, tiles_per_ipu: count } = report.device;
  return (
    <ul class="ipus" aria-label="IPUs">
      {range(ipus).map((ipu) => {
        const own = TileSet.range(ipu * count, (ipu + 1) * count);
        const suspects = report.diagnosis.suspects.intersect(own);
        return (
          <li key={ipu}>
            <a href={linkTo({ tiles: `${suspects.first ?? own}` })} aria-current={own.has(tile)}>
              <Thumbnail ipu={ipu} colourOf={(tile) => classOf[tile]?.colour} />
              IPU {ipu}
              {suspects.size > 0 && <b>: {formatCount(suspects.size, "suspect")}</b>}
            </a>
          </li>
        );
      })}
    </ul>
  );
}

export function ChipView() {
  const { report, address, isDark, tile } = usePage();
  const layers = useMemo(() => listLayers(report), [report]);
  const find = (wanted?: string) => layers.find(({ id }) => id === wanted);
  const layer = find(address.colour) ?? find(chooseLayer(report));
  const painting = useMemo(() => layer?.paint(report, isDark), [layer, report, isDark]);
  const classOf = useMemo(() => indexByTile(painting?.classes ?? []), [painting]);

  const { ipus, tiles_per_ipu: count } = report.device;
  const fits = ipus * Math.ceil(count / rowLength) <= mostRows && ipus <= 4;
  const shown = fits ? range(ipus) : [Math.floor(tile / count)];
  const describe = (tile: number) =>
    painting?.describe?.(tile) || classOf[tile]?.label || "no data";
  return (
    <>
      <div class="column">
        <Verdict />
        <section class="card" aria-label="The tiles">
          <div class="toolbar">
            <nav class="segments" aria-label="Colour by">
              {layers.map(({ id, title }) => (
                <a key={id} href={linkTo({ colour: id })} aria-current={id === layer?.id}>
                  {title}
                </a>
              ))}
            </nav>
            <span class="muted" role="status">
              {painting?.caption}
            </span>
          </div>
          {!fits && <IpuPicker classOf={classOf} />}
          {shown.map((ipu) => (
            <Grid
              key={ipu}
              begin={ipu * count}
              end={(ipu + 1) * count}
              classOf={classOf}
              describe={describe}
            />
          ))}
          <Legend classes={painting?.classes ?? []} />
        </section>
        <DiagnosisList />
        <ProfileSummary />
      </div>
      <TilePanel />
    </>
  );
}
