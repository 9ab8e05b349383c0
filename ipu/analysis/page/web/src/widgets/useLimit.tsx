import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatInteger } from "../format";

/** Gives the first of `items`, and a button that adds more. A device can have thousands. */
export function useLimit<T>(items: readonly T[], most: number): [T[], ComponentChildren] {
  const [limit, setLimit] = useState(most);
  const more = items.length > limit && (
    <button type="button" class="more" onClick={() => setLimit(limit * 4)}>
      Show more ({formatInteger(items.length - limit)} left)
    </button>
  );
  return [items.slice(0, limit), more];
}
