import { hrefOfRegion } from "../model/address.js";
import type { Atlas, Spot } from "../model/atlas.js";

/** `undefined` for what is not on the map. */
export function hrefOnMap(atlas: Atlas | undefined, spot: Spot): string | undefined {
  const region = atlas?.find(spot);
  return region && hrefOfRegion("map", region);
}

export const placeName = ({ path, line }: Spot): string => (line ? `${path}:${line}` : path);

export function Place({ atlas, spot, label }: { atlas: Atlas | undefined; spot: Spot; label?: string }) {
  const href = hrefOnMap(atlas, spot);
  const text = <code>{label ?? placeName(spot)}</code>;
  return href === undefined ? text : <a href={href}>{text}</a>;
}
