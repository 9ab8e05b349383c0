import { useLayoutEffect, useRef } from "preact/hooks";

/** Whenever `key` changes, brings the element that is given the ref into sight, if it is not. */
export function useScrollTo<T extends HTMLElement>(key: string) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    const { left = 0, top = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    if (!element?.contains(document.elementFromPoint(left + 1, top + height / 2)))
      element?.scrollIntoView({ block: "center", inline: "start" });
  }, [key]);
  return ref;
}
