import { hierarchy, treemap, treemapSquarify, type HierarchyRectangularNode } from "d3-hierarchy";
import { isFolder, lineage, type Region } from "../model/atlas.js";
import { TONES, type Tone } from "../model/health.js";
import type { Direction } from "../parts/use-keys.js";

export interface Tile {
  region: Region;
  x: number;
  y: number;
  width: number;
  height: number;
  /** 1 for the parts of the region in focus. */
  depth: number;
  /** Whether its own parts are drawn on it. */
  isOpen: boolean;
  /** Whether it has room for its name. */
  isNamed: boolean;
  hue: number;
}

export interface Mark {
  region: Region;
  tone: Tone;
}

type Node = HierarchyRectangularNode<Region>;

const HEADER = 20;
const INSET = 3;
/** Square pixels. With less for each of its parts, a region is drawn closed. */
const SMALLEST_PART = 55;
const VAST_SHARE = 0.6;

// Far from the amber and red that mean trouble, and each unlike its neighbours.
const HUES = [250, 175, 300, 215, 140, 335, 270, 195, 110];
const KIND_HUES: Record<string, number> = {
  function: 175,
  method: 250,
  class: 250,
  struct: 250,
  interface: 300,
};
const OTHER_KINDS_HUE = 110;

const widthOf = (node: Node) => node.x1 - node.x0;
const heightOf = (node: Node) => node.y1 - node.y0;
const hasHeader = (node: Node) => widthOf(node) >= 52 && heightOf(node) >= 48;

/** A class is its members, but a long function is not the few small ones inside it. A file opens only in focus. */
function showsParts(region: Region): boolean {
  if (!region.symbol) return isFolder(region);
  return region.children.reduce((sum, { lines }) => sum + lines, 0) >= region.lines / 2;
}

/** The region whose parts are drawn. The map goes into a class, and draws a function among its neighbours. */
export function focusOf(region: Region): Region {
  const { symbol, parent, children } = region;
  if (!symbol || !parent) return region;
  const isType = symbol.kind !== "function" && symbol.kind !== "method";
  return children.length > 0 && (isType || showsParts(region)) ? region : parent;
}

/** Parents come before their parts, which is the order to paint them in. */
export function layOut(focus: Region, width: number, height: number): Tile[] {
  const partsOf = (region: Region) => (region === focus || showsParts(region) ? region.children : []);
  const ownLines = (region: Region) => (partsOf(region).length > 0 ? 0 : Math.max(1, region.lines));
  const inset = (node: Node) => (node.depth === 0 ? 0 : INSET);
  const root = treemap<Region>()
    .tile(treemapSquarify.ratio(1.3))
    .size([width, height])
    .round(true)
    .paddingInner((node) => (node.depth === 0 ? 4 : node.height > 1 ? 2 : 1))
    .paddingOuter(inset)
    .paddingTop((node) => (node.depth > 0 && hasHeader(node) ? HEADER : inset(node)))(
    hierarchy(focus, partsOf).sum(ownLines),
  );

  function tilesOf(node: Node, folderHue: number): Tile[] {
    const { data: region, x0: x, y0: y, depth, children = [] } = node;
    const [tileWidth, tileHeight] = [widthOf(node), heightOf(node)];
    const isOpen =
      children.length > 0 && hasHeader(node) && (tileWidth * tileHeight) / children.length >= SMALLEST_PART;
    const isNamed = tileHeight >= 19 && tileWidth >= Math.min(44, 8 + 5.5 * region.name.length);
    const hue = region.symbol ? (KIND_HUES[region.symbol.kind] ?? OTHER_KINDS_HUE) : folderHue;
    const tile = { region, x, y, width: tileWidth, height: tileHeight, depth, isOpen, isNamed, hue };
    // One hue over most of the map would tell nothing apart.
    const isVast = tileWidth * tileHeight > VAST_SHARE * width * height;
    const parts = isOpen ? children : [];
    return [tile, ...parts.flatMap((part) => tilesOf(part, isVast ? hueOf(part.data) : hue))];
  }
  return (root.children ?? []).flatMap((node) => tilesOf(node, hueOf(node.data)));
}

/** A folder's largest part keeps the folder's hue, and so do its files, so that zooming in is easy to follow. */
function hueOf(region: Region): number {
  const rank = (folder: Region) => folder.parent?.children.filter(isFolder).indexOf(folder) ?? 0;
  const turns = lineage(region)
    .filter(isFolder)
    .reduce((sum, folder) => sum + rank(folder), 0);
  return HUES[turns % HUES.length] ?? 0;
}

export interface Marking {
  tone: Tone;
  count: number;
}

/** Puts each mark on the innermost tile that holds its region. A tile takes the gravest tone among its marks. */
export function placeMarks(tiles: readonly Tile[], marks: readonly Mark[]): Map<Region, Marking> {
  const drawn = new Set(tiles.map(({ region }) => region));
  const markings = new Map<Region, Marking>();
  for (const mark of marks) {
    const region = lineage(mark.region).findLast((each) => drawn.has(each));
    if (!region) continue;
    const { tone, count } = markings.get(region) ?? { tone: mark.tone, count: 0 };
    const isGraver = TONES.indexOf(mark.tone) < TONES.indexOf(tone);
    markings.set(region, { tone: isGraver ? mark.tone : tone, count: count + 1 });
  }
  return markings;
}

/** The closest tile that lies wholly in a direction. */
export function neighbour(tiles: readonly Tile[], from: Tile, [dx, dy]: Direction): Tile | undefined {
  const ahead = (to: Tile) => {
    if (dx !== 0) return dx > 0 ? to.x - from.x - from.width : from.x - to.x - to.width;
    return dy > 0 ? to.y - from.y - from.height : from.y - to.y - to.height;
  };
  const aside = (to: Tile) => Math.abs(dx !== 0 ? to.y - from.y : to.x - from.x);
  const distance = (to: Tile) => 4 * ahead(to) + aside(to);
  return tiles.filter((to) => to !== from && ahead(to) >= 0).sort((a, b) => distance(a) - distance(b))[0];
}
