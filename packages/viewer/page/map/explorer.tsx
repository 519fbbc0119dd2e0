import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hrefOfRegion } from "../model/address.js";
import { lineage, type Region } from "../model/atlas.js";
import { counted, dotted } from "../parts/format.js";
import { Treemap, type TreemapProps } from "./treemap.js";

interface ExplorerProps extends TreemapProps {
  legend: ComponentChildren;
  /** What stands beside the map. */
  children: ComponentChildren;
}

/** The map, with the way back up above it and its legend below. */
export function Explorer({ legend, children, ...map }: ExplorerProps) {
  return (
    <div class="explorer">
      <Stage legend={legend} {...map} />
      <aside key={location.hash} tabindex={-1} data-result="">
        {children}
      </aside>
    </div>
  );
}

function Stage({ legend, ...map }: Omit<ExplorerProps, "children">) {
  const [pointed, setPointed] = useState<Region>();
  return (
    <div class="stage">
      <Breadcrumbs view={map.view} region={map.region} />
      <Treemap {...map} onPoint={setPointed} />
      <p class="caption">
        <span class="pointed">
          {pointed
            ? dotted(pointed.symbol?.qualifiedName ?? pointed.path, counted(pointed.lines, "line"))
            : "Area is lines of code. Select a tile to go in."}
        </span>
        {legend}
      </p>
    </div>
  );
}

export function Breadcrumbs({ view, region }: { view: string; region: Region }) {
  return (
    <nav class="breadcrumbs" aria-label="Path">
      {lineage(region).map((each) => (
        <a key={each.id} href={hrefOfRegion(view, each)} aria-current={each === region && "location"}>
          {each.name}
        </a>
      ))}
    </nav>
  );
}
