import type { ComponentChildren } from "preact";
import { capitalise } from "../format";
import { usePage } from "../page";

/** Takes the place of a view that has no data, and says why. */
export const Empty = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="empty" role="status">
    <h2>{title}</h2>
    <p>{children}</p>
  </div>
);

export function NoProfile() {
  const { report } = usePage();
  return (
    <Empty title="There is no profile">
      Only a simulated device keeps one, and this is {report.device.name}.
    </Empty>
  );
}

export function NotCounted({ what }: { what: string }) {
  const { report } = usePage();
  return (
    <Empty title={`The profile does not say ${what}`}>
      {capitalise(report.profile?.sampled ?? "")}.
    </Empty>
  );
}
