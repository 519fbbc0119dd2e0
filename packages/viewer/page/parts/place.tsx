import { hrefOfRegion } from "../model/address.js";
import { symbolAt, type Atlas, type Spot } from "../model/atlas.js";

/** `undefined` for what is not on the map. A line leads to the symbol around it. */
export function hrefOnMap(atlas: Atlas | undefined, spot: Spot): string | undefined {
  const region = atlas?.find(spot);
  if (!region) return undefined;
  const isByLine = !spot.symbol && spot.line !== undefined && spot.line > 1;
  return hrefOfRegion("map", isByLine ? symbolAt(region, spot.line ?? 0) : region);
}

export const placeName = ({ path, line }: Spot): string => (line ? `${path}:${line}` : path);

/** Whole paths would push the rest of a row out of sight. */
export const shortPlace = (spot: Spot): string => placeName(spot).replace(/^.*\//s, "");

export function Place({ atlas, spot, label }: { atlas: Atlas | undefined; spot: Spot; label?: string }) {
  const href = hrefOnMap(atlas, spot);
  const text = <code>{label ?? placeName(spot)}</code>;
  return href === undefined ? text : <a href={href}>{text}</a>;
}
