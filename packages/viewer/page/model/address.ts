// Where the reader is, kept in the fragment so that Back, reloading and links all work.
import { useLayoutEffect, useState } from "preact/hooks";
import { spotOf, type Atlas, type Region, type Spot } from "./atlas.js";
import { changeVisit } from "./visit.js";

export interface Address {
  view: string;
  query: URLSearchParams;
}

export function hrefTo(view: string, query: Partial<Spot> & { id?: string } = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return pairs.length > 0 ? `#${view}?${new URLSearchParams(pairs).toString()}` : `#${view}`;
}

export const hrefOfRegion = (view: string, region: Region): string => hrefTo(view, spotOf(region));

export function regionAt(atlas: Atlas, query: URLSearchParams): Region {
  const line = Number(query.get("line"));
  return atlas.nearest({ path: query.get("path") ?? "", symbol: query.get("symbol"), line });
}

function currentAddress(): Address {
  const [view = "", query] = location.hash.slice(1).split("?");
  return { view, query: new URLSearchParams(query) };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useLayoutEffect(() => {
    function follow() {
      changeVisit();
      setAddress(currentAddress());
    }
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}
