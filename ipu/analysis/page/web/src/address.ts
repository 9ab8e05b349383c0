// What the reader is looking at lives in the address, after the `#`. So a link, a reload and the
// browser's Back button all keep it.

import { useEffect, useState } from "preact/hooks";

export interface Address {
  view?: string;
  /** The selection, which all views share. */
  tiles?: string;
  colour?: string;
  file?: string;
  line?: string;
  /** The cycles that the timeline shows. */
  cycles?: string;
  theme?: string;
}

/** Changes some parts of the address. A step that is `minor` adds nothing to the history. */
export type Go = (change: Address, minor?: boolean) => void;

const read = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function linkTo(change: Address): string {
  const parts = Object.entries({ ...read(), ...change }).filter(([, value]) => value);
  return `#${new URLSearchParams(parts).toString().replaceAll("%2C", ",")}`;
}

export function useAddress(): [Address, Go] {
  const [address, setAddress] = useState(read);
  useEffect(() => {
    const update = () => setAddress(read());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);

  const go: Go = (change, minor) => {
    if (minor) location.replace(linkTo(change));
    else location.assign(linkTo(change));
    setAddress(read());
  };
  return [address, go];
}
