import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { hrefOfRegion } from "../model/address.js";
import { isFolder, isInside, type Region } from "../model/atlas.js";
import { compact, counted } from "../parts/format.js";
import { useKeys } from "../parts/use-keys.js";
import { useSize } from "../parts/use-size.js";
import { focusOf, layOut, neighbour, placeMarks, type Mark, type Tile } from "./tiles.js";

export interface TreemapProps {
  /** The view that the tiles lead to. */
  view: string;
  region: Region;
  /** Colours for some regions. With any, the rest are grey. */
  tints?: readonly Mark[];
  /** Counted in a dot on each tile. */
  pins?: readonly Mark[];
  /** Where Escape leads, if not to what holds the region. */
  outHref?: string;
}

const elementOf = (tile: Tile | undefined) => document.getElementById(`tile-${tile?.region.id}`);

export function Treemap({
  view,
  region,
  tints,
  pins,
  outHref,
  onPoint,
}: TreemapProps & { onPoint: (region?: Region) => void }) {
  const { ref, width, height } = useSize();
  const focus = focusOf(region);

  const tiles = useMemo(() => (width > 0 ? layOut(focus, width, height) : []), [focus, width, height]);
  const outer = tiles.filter(({ depth }) => depth === 1);
  const tileAt = (target: EventTarget | null) =>
    tiles.find((tile) => target instanceof Element && target.id === `tile-${tile.region.id}`);

  const tileAround = (inner: Region) => outer.find((tile) => isInside(inner, tile.region));

  // Zooming removes the tile that had the keyboard, which then goes to the one that was left, or to the first.
  const leftByKey = useRef<Region | undefined>(undefined);
  useLayoutEffect(() => {
    const left = leftByKey.current;
    if (left) elementOf(tileAround(region) ?? tileAround(left) ?? outer[0])?.focus();
    leftByKey.current = undefined;
  }, [region]);

  useKeys({
    move(direction) {
      const from = tileAround(tileAt(document.activeElement)?.region ?? region);
      const among = outer.filter((tile) => tile.width > 0 && tile.height > 0);
      elementOf(from ? (neighbour(among, from, direction) ?? from) : outer[0])?.focus();
    },
    leave() {
      const href = outHref ?? (region.parent && hrefOfRegion(view, region.parent));
      if (href === undefined) return;
      leftByKey.current = region;
      location.hash = href;
    },
  });

  // Kept between drawings, since pointing at a tile redraws the caption and must not redraw a thousand tiles.
  const drawing = useMemo(() => {
    const [tinted, pinned] = [placeMarks(tiles, tints ?? []), placeMarks(tiles, pins ?? [])];
    const selected = tiles.findLast((tile) => isInside(region, tile.region));
    return [
      ...tiles.map((tile) => (
        <a
          key={tile.region.id}
          id={`tile-${tile.region.id}`}
          class={classesOf(tile)}
          href={hrefOfRegion(view, tile.region)}
          style={{ ...boxOf(tile), "--hue": tile.hue }}
          data-tone={tinted.get(tile.region)?.tone}
          aria-current={tile === selected}
          aria-label={`${tile.region.name}, ${counted(tile.region.lines, "line")}`}
          aria-hidden={tile.depth > 1}
          tabindex={tile === (selected ?? tiles[0]) ? 0 : -1}
        >
          {tile.isNamed && <Label tile={tile} />}
        </a>
      )),
      ...tiles.flatMap((tile) => {
        const pin = pinned.get(tile.region);
        if (!pin) return [];
        const style = {
          left: `${tile.x + Math.max(tile.width / 2, tile.width - 11)}px`,
          top: `${pinTop(tile)}px`,
        };
        return (
          <span key={`pin-${tile.region.id}`} class="pin" data-tone={pin.tone} style={style} aria-hidden>
            {pin.count > 1 && pin.count}
          </span>
        );
      }),
    ];
  }, [tiles, view, region, tints, pins]);

  return (
    <div
      ref={ref}
      class={tints ? "treemap muted" : "treemap"}
      role="group"
      aria-label={`Map of ${focus.name}. Arrow keys move, Enter goes in and Escape goes out.`}
      onKeyDown={({ key }) => (leftByKey.current = key === "Enter" ? region : leftByKey.current)}
      onPointerOver={({ target }) => onPoint(tileAt(target)?.region)}
      onPointerLeave={() => onPoint()}
      onFocusIn={({ target }) => onPoint(tileAt(target)?.region)}
    >
      {drawing}
      {focus.children.length === 0 && <p class="remark">The page holds no symbol of this file.</p>}
    </div>
  );
}

function Label({ tile: { region, isOpen, width, height } }: { tile: Tile }) {
  const showsSize = isOpen ? width > 170 : height > 44 && width > 44;
  return (
    <>
      <span class="name">{region.name}</span>
      {showsSize && <span class="size">{compact(region.lines)}</span>}
    </>
  );
}

function classesOf({ region, isOpen, depth }: Tile): string {
  const classes = [
    "tile",
    isOpen && "open",
    isFolder(region) && "folder",
    region.isAside && "aside",
    depth === 1 && "outer",
  ];
  return classes.filter(Boolean).join(" ");
}

function boxOf({ x, y, width, height }: Tile) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** In the header of an open tile, and else at the bottom, clear of the name. */
function pinTop({ y, height, isOpen }: Tile): number {
  return y + (isOpen ? 10 : Math.max(height / 2, height - 11));
}
