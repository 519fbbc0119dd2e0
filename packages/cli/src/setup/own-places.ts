// A receipt is a file in the repository, so anyone may have edited it. It is believed only about what amk could have written.
import type { EditPlan } from "@amk/core/edits";
import type { OwnFile } from "../edits/own-file.js";
import { commandOfHook } from "../edits/json.js";
import type { Mark, Part } from "../edits/part.js";
import type { SharedFile } from "../edits/shared-file.js";
import { HOSTS } from "../hosts/all.js";
import { AGENTS_FILE, contractBlock, type Host, type Moment } from "../hosts/host.js";
import { LAUNCHER, launcherPart } from "../hosts/launcher.js";
import { ignoreRules } from "./ignore-rules.js";
import { skillFoldersOf } from "./skill-files.js";

const MOMENTS = new Set<Moment>([
  "start",
  "compacted",
  "prompt",
  "touch",
  "search",
  "after-command",
  "turn-end",
  "guard",
]);
const PROJECT_HOSTS = HOSTS.filter(({ isUserLevel }) => !isUserLevel);

/** What `init` can write in a project, under any choices. */
export class OwnPlaces {
  readonly #parts: Part[];
  /** The folders of skills, commands and subagents, whose files are named after whatever is installed. */
  readonly #folders: string[];

  constructor(plan: EditPlan, root: string) {
    // A receipt has the path that a link leads to, as when CLAUDE.md is a link to a file elsewhere.
    const spellings = (path: string) => [path, resolved(plan, path)];
    const parts = [
      launcherPart(),
      contractBlock(AGENTS_FILE, ""),
      ...ignoreRules(plan).parts,
      ...PROJECT_HOSTS.flatMap((host) => everyPartOf(host, root)),
    ];
    this.#parts = parts.flatMap((part) => spellings(part.path).map((path) => ({ ...part, path })));
    const any = { name: "any", description: "", body: "", settings: {} };
    const named = PROJECT_HOSTS.flatMap((host) =>
      [host.command?.(any) ?? [], host.subagent?.(any) ?? []].flat(),
    );
    this.#folders = [
      ...skillFoldersOf(HOSTS),
      ...named.map(({ path }) => path.slice(0, path.lastIndexOf(`/${any.name}`))),
      ...PROJECT_HOSTS.flatMap(({ earlierFolders = [] }) => earlierFolders),
    ].flatMap(spellings);
  }

  allows(path: string, record: OwnFile | SharedFile): boolean {
    const parts = this.#parts.filter((part) => withoutDialect(part.path) === withoutDialect(path));
    if ("digest" in record) return parts.some(({ kind }) => kind === "file") || this.#isInFolder(path);
    if (parts.length === 0 && record.spacing) return false;
    // Markers show that a block is amk's, even in a file that a link no longer leads to.
    return (
      record.added.length > 0 && record.added.every((mark) => mark.kind === "block" || isAmong(parts, mark))
    );
  }

  allowsFolder(path: string): boolean {
    const places = [...this.#parts.map((part) => part.path), ...this.#folders];
    return places.some((place) => `${place}/`.startsWith(`${path}/`)) || this.#isInFolder(path);
  }

  #isInFolder(path: string): boolean {
    return this.#folders.some((folder) => path.startsWith(`${folder}/`));
  }
}

function everyPartOf(host: Host, root: string): Part[] {
  return [false, true].flatMap((isPrivate) => {
    const place = { root, isPrivate, entry: "" };
    return [
      ...[false, true].flatMap(
        (isInAgentsFile) => host.instructions?.({ contract: "", isInAgentsFile, isPrivate }) ?? [],
      ),
      ...(host.hooks?.parts(MOMENTS, place) ?? []),
      ...host.mcp.parts(place),
    ];
  });
}

/** Another version of amk may have wired other events, so a hook is known by its command. */
function isAmong(parts: readonly Part[], mark: Exclude<Mark, { kind: "block" }>): boolean {
  if (mark.kind === "hook")
    return parts.some(({ kind }) => kind === "hook") && commandOfHook(mark).includes(LAUNCHER);
  return parts.some((part) => part.kind === mark.kind && part.at.join("\0") === mark.at.join("\0"));
}

/** A host may take `.json` or `.jsonc`, and the project may have changed from one to the other. */
const withoutDialect = (path: string) => path.replace(/\.jsonc$/, ".json");

/** A path that cannot be resolved is reported when its turn comes. */
export function resolved(edits: EditPlan, path: string): string {
  try {
    return edits.resolve(path);
  } catch {
    return path;
  }
}
