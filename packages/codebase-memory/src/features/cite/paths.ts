import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { assertNoLinks, projectPath } from "@amk/core/project";
import { extensionOf, languageOf } from "../../languages/catalog.js";
import { fileNameOf, folderOf, foldersUpFrom } from "../../languages/paths.js";
import { groupBy } from "../../model/lists.js";
import { closest } from "../../model/near-matches.js";
import type { Citation } from "./extract.js";

const COMMON_EXTENSIONS = ["md", "json", "yaml", "yml", "toml", "html", "css", "txt", "xml"];
const MAX_SUGGESTIONS = 3;

/** Finds the project's files and folders by the ways in which a text may spell them. */
export class CitedPaths {
  readonly #byName: Map<string, string[]>;
  readonly #extensions: Set<string>;

  /** `folder` is where the document lies. */
  constructor(
    private readonly root: string,
    files: ReadonlySet<string>,
    private readonly folder: string,
  ) {
    const folders = new Set([...new Set([...files].map(folderOf))].flatMap(foldersUpFrom));
    this.#byName = groupBy([...files, ...folders], fileNameOf);
    this.#extensions = new Set([...COMMON_EXTENSIONS, ...[...files].map(extensionOf).filter(Boolean)]);
  }

  /** The paths that it may mean: none if it is not there, and `undefined` if it lies outside the project. */
  resolve({ path: written = "", mark }: Citation): string[] | undefined {
    // A link that starts with a slash starts at the root.
    const path =
      mark === "link" && projectPath(this.root, written) === undefined ? written.replace(/^\//, "") : written;
    const starts = mark === "link" || path.startsWith(".") ? [this.folder, ""] : ["", this.folder];
    const places = starts.flatMap((start) => projectPath(this.root, path, join(this.root, start)) ?? []);
    if (places.length === 0) return undefined;

    const exact = places.find((place) => this.#exists(place));
    if (exact !== undefined) return [exact];
    const tail = path.replace(/\/$/, "");
    if (mark === "link" || isAbsolute(path)) return [];
    return this.#byName.get(fileNameOf(tail))?.filter((each) => each.endsWith(`/${tail}`)) ?? [];
  }

  /** Whether something that is not there was meant as a path, unlike "and/or", "Node.js" or "host.org:80". */
  isClaimed({ path = "", line, symbol, mark }: Citation): boolean {
    if (mark === "link") return true;
    if (/\s/.test(path) && line === undefined) return false;
    const [top = "", ...rest] = path.replace(/^(\.\.?\/)+/, "").split("/");
    // `skills/NAME/` is a pattern.
    if (line === undefined && /(^|\/)[A-Z_]{3,}\//.test(path)) return false;
    const startsHere = this.#exists(top);
    if (languageOf(path) === undefined && !this.#extensions.has(extensionOf(path)))
      return mark === "code" && rest.length > 0 && startsHere;
    if (line !== undefined || symbol !== undefined) return true;
    if (rest.length === 0) return mark === "code" && extensionOf(path) !== "";
    // Neither "Node.js/Next.js" nor "example.org/a.html".
    return startsHere || !top.includes(".");
  }

  /** Those of the same name elsewhere, or else those of a like name in a folder of the same name. */
  nearTo(written: string): string[] {
    const path = written.replace(/\/$/, "");
    const parts = new Set(path.split("/"));
    const shared = (each: string) => each.split("/").filter((part) => parts.has(part)).length;
    const namesakes = this.#byName.get(fileNameOf(path))?.toSorted((a, b) => shared(b) - shared(a)) ?? [];

    const stemOf = (each: string) => fileNameOf(each).replace(/(?<=.)\.\w+$/, "");
    const folder = fileNameOf(folderOf(path));
    const nearby = [...this.#byName.values()]
      .flat()
      .filter((each) => folder === "" || fileNameOf(folderOf(each)) === folder);
    const stems = closest(stemOf(path), [...new Set(nearby.map(stemOf))].filter(Boolean));
    const alike = stems.flatMap((stem) => nearby.filter((each) => stemOf(each) === stem));
    return (namesakes.length > 0 ? namesakes : alike).slice(0, MAX_SUGGESTIONS);
  }

  /** What the ignore rules leave out still exists, but is never opened. */
  #exists(path: string): boolean {
    if (this.#byName.get(fileNameOf(path))?.includes(path)) return true;
    try {
      assertNoLinks(this.root, folderOf(path));
      return existsSync(join(this.root, path));
    } catch {
      return false;
    }
  }
}
