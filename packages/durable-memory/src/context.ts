import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CodeGraph, Conversations, Embedder, Progress, Provided } from "@amk/core";
import { Checkout } from "@amk/core/anchors";
import { PRIVATE_FOLDERS, readSettings } from "@amk/core/project";
import * as v from "valibot";
import { dateOf } from "./note/dates.js";
import type { Scope } from "./note/model.js";
import { Catalog } from "./store/catalog.js";
import { RepositoryIdentity } from "./store/identity.js";
import { Notebook } from "./store/notebook.js";
import { PrivateFolder } from "./store/private-folder.js";
import { repositoryName } from "./store/repository.js";
import { PERSONAL_FOLDER, PERSONAL_STATE, Shelf } from "./store/shelf.js";

export const settingsSchema = v.strictObject({
  /** The budget of the block in AGENTS.md. */
  compileTokens: v.optional(v.pipe(v.number(), v.integer(), v.minValue(100)), 600),
  /** Whether the agent must record its plan before it may search. */
  research: v.optional(v.boolean(), false),
});

/** What stays the same for as long as an engine is open. */
export interface Setup {
  root: string;
  home: string;
  shared: boolean;
  now: () => number;
  codeGraph(): Promise<CodeGraph | undefined>;
  conversations(): Promise<Conversations | undefined>;
  embedder: Provided<Embedder> | undefined;
  onProgress: ((progress: Progress) => void) | undefined;
  warn: (message: string) => void;
}

/** What one call works with. Nothing is kept between calls, since the files are the truth. */
export interface Context extends Setup {
  settings: v.InferOutput<typeof settingsSchema>;
  repository: string;
  identity: RepositoryIdentity;
  /** The ids of the unclaimed notes that this call has found to be about this repository. */
  claimed: Set<string>;
  today: string;
  checkout: Checkout;
  shelves: Record<Scope, Shelf>;
  state: Record<Scope, PrivateFolder>;
}

export async function newContext(setup: Setup): Promise<Context> {
  const { root, home } = setup;
  const personalState = new PrivateFolder(home, PERSONAL_STATE);
  const identity = new RepositoryIdentity(root, personalState);
  // Only personal notes need it, and many users have none.
  if (!setup.shared && existsSync(join(home, PERSONAL_FOLDER))) await identity.load();
  return {
    ...setup,
    settings: await readSettings(root, "notes", settingsSchema),
    repository: repositoryName(root),
    identity,
    claimed: new Set(),
    today: dateOf(setup.now()),
    checkout: new Checkout(root),
    shelves: { team: new Shelf("team", root), personal: new Shelf("personal", home) },
    state: {
      team: new PrivateFolder(root, PRIVATE_FOLDERS.notes),
      personal: personalState,
    },
  };
}

/** The notes of one scope, or of all that the reader may see. */
export function readNotebook(context: Context, scope?: Scope): Notebook {
  return new Notebook(visibleShelves(context, scope));
}

/** The same notes in outline, for an answer that shows only a few. */
export function readCatalog(
  context: Context,
  { scope, near }: { scope?: Scope; near?: readonly string[] } = {},
): Catalog {
  return new Catalog(visibleShelves(context, scope), near);
}

function visibleShelves({ shelves, shared }: Context, scope: Scope | undefined): Shelf[] {
  const visible = shared ? [shelves.team] : [shelves.team, shelves.personal];
  return visible.filter((shelf) => scope === undefined || shelf.scope === scope);
}

/** For an answer that might have held those files, had they been readable. */
export function warnOfBroken({ warn }: Context, { broken }: Notebook | Catalog): void {
  for (const { path, line, message } of broken.slice(0, 3)) warn(`${path}:${line} was left out. ${message}`);
  if (broken.length > 3) warn(`So were ${broken.length - 3} more files: see "amk notes check".`);
}
