/** A canvas knows no CSS variables. This gives the present theme's value for `var(--name)`. */
export function readColour(colour: string): string {
  const name = /^var\((.*)\)$/.exec(colour)?.[1];
  return name ? getComputedStyle(document.documentElement).getPropertyValue(name).trim() : colour;
}
