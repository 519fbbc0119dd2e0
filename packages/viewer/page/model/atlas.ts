import type { Code } from "../../src/snapshot.js";

export type CodeFile = Code["files"][number];
export type CodeSymbol = Code["symbols"]["items"][number];

/** A folder, a file or a symbol: whatever has a place on the map. */
export interface Region {
  id: number;
  name: string;
  /** A symbol has its file's. */
  path: string;
  lines: number;
  /** Whether it is all tests or generated code. */
  isAside: boolean;
  parent: Region | undefined;
  /** The largest first. */
  children: Region[];
  file?: CodeFile;
  symbol?: CodeSymbol;
}

export interface Spot {
  path: string;
  symbol?: string | null;
  line?: number;
}

/** The project as one tree of regions. */
export class Atlas {
  readonly root: Region;
  /** In the order of `code.files` and `code.symbols.items`, whose numbers the details use. */
  readonly files: Region[];
  readonly symbols: Region[];
  readonly #byPath = new Map<string, Region>();
  #made = 0;

  constructor(
    name: string,
    readonly code: Code,
  ) {
    this.root = this.#add(undefined, name, "");
    this.#byPath.set("", this.root);
    this.files = code.files.map((file) => this.#addFile(file));
    this.symbols = this.#addSymbols(code.symbols.items);
    this.#settle(this.root);
  }

  at(path: string): Region | undefined {
    return this.#byPath.get(path);
  }

  /** Each folder's path, with the region that draws it. */
  folders(): [string, Region][] {
    return [...this.#byPath].filter(([path, region]) => path !== "" && isFolder(region));
  }

  /** The symbol, or its file when the page does not hold that symbol. */
  find({ path, symbol, line = 0 }: Spot): Region | undefined {
    const home = this.at(path);
    if (!home?.file || !symbol) return home;
    const distance = (region: Region) => Math.abs((region.symbol?.line ?? 0) - line);
    const named = descendants(home).filter((each) => `.${each.symbol?.qualifiedName}`.endsWith(`.${symbol}`));
    const exact = named.filter((each) => each.symbol?.qualifiedName === symbol);
    return (exact.length > 0 ? exact : named).sort((a, b) => distance(a) - distance(b))[0] ?? home;
  }

  /** As `find`, but for what is gone or is not source, the closest folder that the map has. */
  nearest(spot: Spot): Region {
    return this.find(spot) ?? this.nearest({ path: folderOf(spot.path) });
  }

  #add(parent: Region | undefined, name: string, path: string): Region {
    const region = { id: this.#made++, name, path, lines: 0, isAside: false, parent, children: [] };
    parent?.children.push(region);
    return region;
  }

  #ensure(path: string): Region {
    let region = this.#byPath.get(path);
    if (!region) {
      region = this.#add(this.#ensure(folderOf(path)), path.slice(path.lastIndexOf("/") + 1), path);
      this.#byPath.set(path, region);
    }
    return region;
  }

  #addFile(file: CodeFile): Region {
    const isAside = file.isTest || file.generated;
    return Object.assign(this.#ensure(file.path), { file, lines: file.lines, isAside });
  }

  /** They come by file and line, so what holds one is the symbol before it, or something that holds that. */
  #addSymbols(symbols: readonly CodeSymbol[]): Region[] {
    let previous: Region | undefined;
    return symbols.map((symbol) => {
      let holder = previous?.symbol?.file === symbol.file ? previous : this.files[symbol.file];
      while (holder?.symbol && !holds(holder.symbol, symbol)) holder = holder.parent;
      const name = symbol.qualifiedName.slice(holder?.symbol ? holder.symbol.qualifiedName.length + 1 : 0);
      const facts = { symbol, lines: symbol.endLine - symbol.line + 1, isAside: holder?.isAside ?? false };
      previous = Object.assign(this.#add(holder, name, holder?.path ?? ""), facts);
      return previous;
    });
  }

  /** Sums up folders, and joins one that holds only another with it, as in `src/main/java`. */
  #settle(region: Region): void {
    for (const child of region.children) this.#settle(child);
    region.children.sort((a, b) => b.lines - a.lines);
    if (!isFolder(region)) return;
    region.lines = region.children.reduce((sum, { lines }) => sum + lines, 0);
    region.isAside = region.children.every(({ isAside }) => isAside);

    const [only, ...others] = region.children;
    if (!only || others.length > 0 || !isFolder(only)) return;
    for (let path = only.path; path !== region.path; path = folderOf(path)) this.#byPath.set(path, region);
    if (region.parent) region.name = `${region.name}/${only.name}`;
    region.path = only.path;
    region.children = only.children;
    for (const child of region.children) child.parent = region;
  }
}

const holds = (outer: CodeSymbol, inner: CodeSymbol) =>
  inner.endLine <= outer.endLine && inner.qualifiedName.startsWith(`${outer.qualifiedName}.`);

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const isFolder = (region: Region): boolean => !region.file && !region.symbol;

/** From the root down to the region itself. */
export function lineage(region: Region): Region[] {
  return region.parent ? [...lineage(region.parent), region] : [region];
}

export function isInside(region: Region, outer: Region): boolean {
  return region === outer || (region.parent !== undefined && isInside(region.parent, outer));
}

/** The innermost region that holds them all. */
export function around([first, ...others]: readonly Region[]): Region | undefined {
  return first && lineage(first).findLast((outer) => others.every((each) => isInside(each, outer)));
}

/** The innermost symbol of a file that holds a line, or else the file. */
export function symbolAt(outer: Region, line: number): Region {
  const inner = outer.children.find(({ symbol }) => symbol && symbol.line <= line && line <= symbol.endLine);
  return inner ? symbolAt(inner, line) : outer;
}

function descendants(region: Region): Region[] {
  return region.children.flatMap((child) => [child, ...descendants(child)]);
}

export function filesIn(region: Region): CodeFile[] {
  return region.file ? [region.file] : region.children.flatMap(filesIn);
}

export function spotOf({ path, symbol }: Region): Spot {
  return { path, symbol: symbol?.qualifiedName, line: symbol?.line };
}
