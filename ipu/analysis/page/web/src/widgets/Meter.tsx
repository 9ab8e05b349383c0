/** A bar for a share of a whole. The number always stands beside it. */
export const Meter = ({ share }: { share: number }) => (
  <span class="meter" aria-hidden="true">
    <span style={{ width: `${Math.min(share, 1) * 100}%` }} />
  </span>
);
