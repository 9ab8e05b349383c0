import { sum } from "d3";
import { formatCount, formatInteger, formatShare } from "../format";
import { usePage } from "../page";
import type { Profile, Totals } from "../report";
import { activities } from "../timeline/activities";
import { Sentence, TilesLink } from "../widgets/Links";
import { Split, SplitKey } from "../widgets/Split";
import { useLimit } from "../widgets/useLimit";

const shareOf = (totals: Totals) => (cycles: number) =>
  formatShare(cycles / (sum(activities, (kind) => totals[kind]) || 1));

function Phases({ phases }: Profile) {
  const [shown, more] = useLimit(
    [...phases].sort((a, b) => b.cycles - a.cycles),
    8,
  );
  return (
    <>
      <table class="data">
        <thead>
          <tr>
            <th>Phase</th>
            <th>Tiles</th>
            <th class="number">Cycles</th>
            {activities.map((kind) => (
              <th key={kind} class="number">
                {kind}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((phase, index) => (
            <tr key={index}>
              <td class="name">{phase.name}</td>
              <td>
                <TilesLink tiles={phase.tiles} />
              </td>
              <td class="number">{formatInteger(phase.cycles)}</td>
              {activities.map((kind) => (
                <td key={kind} class="number">
                  {shareOf(phase)(phase[kind])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Where the cycles of all tiles went, and what to try. */
export function ProfileSummary() {
  const { profile, diagnosis } = usePage().report;
  if (!profile?.cycles) return null;
  // Tuning can wait until the program works.
  const advice = diagnosis.suspects.size ? [] : profile.advice;
  return (
    <section class="card profile" aria-label="Profile">
      <div class="toolbar">
        <h2>
          {formatCount(profile.cycles, "cycle")}
          {profile.begin > 0 && ` since cycle ${formatInteger(profile.begin)}`}
        </h2>
        <span class="spacer" />
        <SplitKey totals={profile} describe={shareOf(profile)} />
      </div>
      <Split totals={profile} />
      {profile.phases.length > 0 && <Phases {...profile} />}
      <ul class="entries">
        {advice.map((one) => (
          <li key={one.text}>
            <span class="badge notable">to try</span>
            <p>
              <Sentence text={one.text} place={one} />
            </p>
          </li>
        ))}
      </ul>
      <p class="muted hint">{profile.note}</p>
    </section>
  );
}
