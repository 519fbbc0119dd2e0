// Checks the paths and names in an instruction file. It names much that is not the project's, so more is left open
// than in an answer.
import { assertNoLinks } from "@amk/core/project";
import { fileNameOf, folderOf, joinPath, stemOf } from "../../../languages/paths.js";
import { Checker, NO_SUCH_NAME, NO_SUCH_PATH, ONLY_USED, wordOf, type CitedProject } from "../checker.js";
import type { Citation } from "../extract.js";
import { CitedPaths } from "../paths.js";
import { RIGHT, unchecked, wrong, type Verdict } from "../verdict.js";
import type { Claim } from "./claim.js";
import type { Command } from "./commands.js";
import type { Dependencies } from "./dependencies.js";
import type { Passage } from "./passages.js";
import { stanceOn, type Stance } from "./stance.js";
import { fileOf } from "./tasks.js";
import type { TreeEntry } from "./trees.js";

/** What an install, a build or a run makes, and what each developer keeps to themselves. */
const MADE_LATER =
  /(^|\/)(node_modules|dist|build|out|target|coverage|\.?venv|tmp|logs?|vendor|\.git|\.next|generated)(\/|$)|(^|\/)\.env|\.local(\.|$)|\.(log|db|sqlite3?)$/;
const CASE_STYLE = /^(?:[a-z][-_]?)*case$/i;
const KIND_OF_SYMBOL =
  "function|helper|method|class|hook|component|service|type|interface|struct|enum|trait|constant|module|model|store|middleware|decorator|macro";
const OF_OTHERS =
  /\b(?:MCP|tools?|lint\w*|rules?|analy[sz]er|built-?in|API|SDK|library|framework|standard)\b/i;
const UNSURE_NAME = "no code has this name, but it may be an example or a dependency's";
const UNSURE_PATH = "there is no such path, but it may be an example or made later";

const lastWordOf = (name: string) =>
  name
    .split(/[\W_]+|(?=\p{Lu}\p{Ll})/u)
    .at(-1)
    ?.toLowerCase() ?? "";

export class References {
  readonly #checker: Checker;
  readonly #paths: CitedPaths;
  readonly #folder: string;

  constructor(
    private readonly project: CitedProject,
    private readonly dependencies: Dependencies,
    home: string | undefined,
  ) {
    this.#folder = folderOf(home ?? "");
    this.#checker = new Checker(project, home);
    this.#paths = new CitedPaths(project.root, project.paths ?? project.text.paths, this.#folder);
  }

  checkCitation(given: Citation, passage: Passage): Claim | undefined {
    // A command, an ending such as `.test.ts`, or the name of a style such as `snake_case`.
    if (/\s/.test(given.path ?? "") && given.mark !== "link") return undefined;
    if (
      CASE_STYLE.test(given.text) ||
      (/^[._-][\w-]+\.\w+$/.test(given.text) && this.#find(given.text).length === 0)
    )
      return undefined;
    const citation = this.#fromRoot(given);
    const verdict = this.#checker.check(citation);
    if (!verdict) return undefined;
    const claim = { citation: given.text, line: given.at, ...verdict };
    if (verdict.detail === ONLY_USED) return { citation: given.text, line: given.at, ...RIGHT };
    if (verdict.status === "right") return claim;

    const stance = stanceOn(passage, given.isBeside ? (given.text.split(" at ")[0] ?? "") : given.text);
    if (verdict.status === "unchecked" || stance === "denied") return undefined;
    if (verdict.detail === NO_SUCH_PATH)
      return this.#missingPath(
        claim,
        citation.path ?? "",
        given.mark === "link" && !/\bexample\b/i.test(passage.text) ? "asserted" : stance,
      );
    if (verdict.detail !== NO_SUCH_NAME)
      return stance === "asserted" ? claim : { ...claim, ...unchecked(UNSURE_NAME) };

    const name = given.symbol ?? given.text;
    const isSure =
      stance === "asserted" && (given.isBeside === true || this.#isProjectsOwn(name, given.text, passage));
    return {
      ...claim,
      ...(!isSure && { status: "unchecked", detail: UNSURE_NAME }),
      missing: { name: wordOf(name) },
    };
  }

  /** Some hosts load the file that follows an `@`. */
  checkImports(passage: Passage): Claim[] {
    const found = passage.block
      ? []
      : passage.text.replace(/`[^`]*`/g, "").matchAll(/(?<!\S)@([\w./-]+\.mdc?)\b/g);
    return [...found].flatMap(([text, path = ""]) => this.#checkPath(text, path, passage, "asserted") ?? []);
  }

  checkCommand(command: Command): Claim | undefined {
    const file = fileOf(command);
    if (file === undefined) return undefined;
    const { text, folder, passage } = command;
    const path = joinPath(folder, file);
    if (this.#find(path).length > 0) return { citation: text, line: passage.at, ...RIGHT };
    const stance = stanceOn(passage, text);
    // A program that a build makes, or the folder that the project is cloned into.
    const isOpen =
      /^(\.\/)?(bin\/)?[\w-]+\/?$/.test(file) &&
      !/gradlew|mvnw/.test(file) &&
      !/&&/.test(passage.text.split(text)[1] ?? "");
    return this.#checkPath(
      text,
      file.replace(/^\.\//, ""),
      passage,
      isOpen && stance === "asserted" ? "supposed" : stance,
    );
  }

  /** A drawing in which most entries are missing shows a pattern to follow, or another project. */
  checkTree(entries: readonly TreeEntry[]): Claim[] {
    const claims = entries.flatMap((entry) => this.#checkTreeEntry(entry) ?? []);
    const found = claims.filter(({ status }) => status === "right");
    return found.length * 2 > claims.length ? claims : found;
  }

  #checkTreeEntry({ passage, name, parent }: TreeEntry): Claim | undefined {
    if (!/^[\w.@()-]+(\/[\w.@()-]+)*\/?$/.test(name) || !/\w(\/|\.\w+)$/.test(name)) return undefined;
    // The top of a drawing is often the repository's own name.
    const folder = [parent, parent.replace(/^[^/]*\/?/, "")].find(
      (each) => each === "" || this.#find(each).length > 0,
    );
    if (folder === undefined) return undefined;
    return this.#checkPath(joinPath(folder, name), joinPath(folder, name), passage, stanceOn(passage, name));
  }

  #checkPath(citation: string, path: string, { at: line }: Passage, stance: Stance): Claim | undefined {
    if (this.#find(path).length > 0) return { citation, line, ...RIGHT };
    if (stance === "denied" || path.startsWith("/")) return undefined;
    return this.#missingPath(
      { citation, line, ...wrong(NO_SUCH_PATH, this.#paths.nearTo(path)) },
      path,
      stance,
    );
  }

  #missingPath(claim: Claim, path: string, stance: Stance): Claim | undefined {
    if (MADE_LATER.test(path) || this.#isBehindLink(path)) return undefined;
    // An import leaves out the file's extension.
    const isModule = (each: string) =>
      `/${each}`.replace(/\.\w+$/, "").endsWith(`/${path.replace(/^\.\/|\.js$/g, "")}`);
    if (!path.endsWith("/") && path.includes("/") && [...this.project.text.paths].some(isModule))
      return undefined;
    const [top = ""] = path.split("/");
    const isOfDependency = path.includes("/")
      ? this.dependencies.called(top).length > 0 && this.#find(top).length === 0
      : this.dependencies.called(path).length > 0;
    if (isOfDependency) return undefined;
    const missing = { paths: [...new Set([joinPath(this.#folder, path), joinPath(path)])] };
    // It may start in a folder of the running program, unless a part of it is the project's.
    const isForeign =
      path.includes("/") &&
      !/^(\.{0,2}|src|lib|app|docs?|tests?|scripts|tools|bin|packages|apps)$/.test(top) &&
      [top, fileNameOf(path)].every((part) => this.#find(part).length === 0);
    const doubt: Partial<Verdict> =
      stance === "supposed" || isForeign ? { status: "unchecked", detail: UNSURE_PATH } : {};
    return { ...claim, ...doubt, missing };
  }

  /** amk follows no link, so it cannot say that something beyond one is missing. */
  #isBehindLink(path: string): boolean {
    try {
      assertNoLinks(this.project.root, folderOf(path.replace(/^\//, "")));
      return false;
    } catch {
      return true;
    }
  }

  #find(path: string): string[] {
    return this.#paths.resolve({ text: path, at: 0, path, mark: "code" }) ?? [];
  }

  /** `/lib/db/` starts at the root if the root has such a folder. `/api/users` is more likely a URL. */
  #fromRoot(citation: Citation): Citation {
    const path = citation.path?.replace(/^mdc:/, "") ?? "";
    const [, top = ""] = /^\/([^/]+)\/.*(?:\/|\.\w+)$/.exec(path) ?? [];
    const isRooted = top !== "" && this.#find(top)[0] === top;
    return isRooted ? { ...citation, path: path.slice(1) } : citation;
  }

  /** Whether the words around a name, or its likeness to the project's other names, show that it is no library's. */
  #isProjectsOwn(name: string, written: string, { text, lead, heading }: Passage): boolean {
    const [owner = "", ...members] = name.split(".");
    if (members.length > 0 && this.project.symbols.definitionsOf(owner).length === 0) return false;
    const prose = `${heading} ${lead} ${text}`.replace(/`[^`]*`/g, " ");
    if (OF_OTHERS.test(prose)) return false;

    const [earlier = "", later = ""] = text.split(`\`${written}\``);
    const isCalledOne =
      new RegExp(`\\b(?:${KIND_OF_SYMBOL})[\\s*]*$`, "i").test(earlier) ||
      new RegExp(`^[\\s*]*(?:${KIND_OF_SYMBOL})\\b`, "i").test(later);
    if (isCalledOne || written.endsWith(")")) return true;
    const namesDependency = prose
      .match(/\p{Lu}[\w.]*\w/gu)
      ?.some((word) => this.dependencies.called(word).length > 0);
    // A library's names are mostly short, and a line that uses one mostly names the library.
    if (!namesDependency && /^\p{L}\p{Ll}+(\p{Lu}\p{Ll}+){2,}$/u.test(name)) return true;
    // `RefundJob`, in a project with several files such as `mail_job.rb`.
    const ending = lastWordOf(name);
    const kin = [...this.project.text.paths].filter(
      (path) => lastWordOf(stemOf(path)) === ending && stemOf(path).toLowerCase() !== ending,
    );
    return /^\p{Lu}\p{Ll}/u.test(name) && kin.length >= 2;
  }
}
