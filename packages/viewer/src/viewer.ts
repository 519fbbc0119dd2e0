import { resolve } from "node:path";
import { checkArguments, checkCalls } from "@amk/core";
import type { Reporter, Services } from "@amk/core";
import { counted } from "@amk/core/output";
import { PrivateFiles, resolveRoot } from "@amk/core/project";
import { gather } from "./gather.js";
import { openInBrowser } from "./output/browser.js";
import { toHtml } from "./output/html.js";
import { assertHiddenFromGit, assertReplaceable, savePage } from "./output/save.js";
import type { Section } from "./sections.js";
import { METHODS, OPTIONS } from "./signatures.js";
import type { Snapshot } from "./snapshot.js";
import { sourceOver } from "./sources/source.js";

export interface ViewerOptions extends Reporter {
  /** Defaults to the repository around the working folder. */
  root?: string;
  /** Gives the data of a skill's operation, or `undefined` when no skill has it. */
  read: Services["read"];
  /** Makes every page a shared one. */
  shared?: boolean;
}

export interface ViewOptions {
  /** Adds the change since HEAD left this revision. */
  base?: string;
  /** Leaves out everything private. */
  shared?: boolean;
}

export interface ViewSummary {
  bytes: number;
  shared: boolean;
  sections: Section[];
  /** What the page holds only in part, such as `30,000 of 151,204 symbols`. */
  summarised: string[];
}

export interface RenderedView extends ViewSummary {
  html: string;
}

export interface WrittenView extends ViewSummary {
  /** Absolute. */
  file: string;
  opened: boolean;
}

export interface Viewer {
  render(request?: ViewOptions): Promise<RenderedView>;
  /** Writes the page to `out`, or else with the project's private data. Refuses a private page where git would add it. */
  write(request?: ViewOptions & { out?: string; open?: boolean }): Promise<WrittenView>;
  close(): Promise<void>;
}

const SECTIONS: readonly Section[] = ["code", "change", "notes", "specs", "conversations", "usage"];

export async function openViewer({
  root: folder,
  read,
  shared: isAlwaysShared = false,
  onWarning,
}: ViewerOptions): Promise<Viewer> {
  checkArguments("openViewer", arguments, [OPTIONS]);
  const root = resolveRoot(folder);

  async function render({ base, shared: asked = false }: ViewOptions = {}): Promise<RenderedView> {
    const shared = asked || isAlwaysShared;
    const snapshot = await gather({ root, source: sourceOver(read, shared), base, onWarning });
    const html = toHtml(snapshot);
    const sections = SECTIONS.filter((section) => snapshot[section]);
    return { html, bytes: Buffer.byteLength(html), shared, sections, summarised: partsCut(snapshot) };
  }

  // Two names, so that the one which gets attached somewhere never holds anything private.
  const ownName = (shared: boolean) => (shared ? "shared.html" : "private.html");

  return checkCalls<Viewer>(METHODS, {
    render,
    async write({ out, open = false, ...request } = {}) {
      if (out !== undefined) {
        assertReplaceable(resolve(out));
        if (!request.shared && !isAlwaysShared) await assertHiddenFromGit(resolve(out));
      }
      const { html, ...summary } = await render(request);
      const file =
        out === undefined
          ? new PrivateFiles(root, "view").write(ownName(summary.shared), html)
          : resolve(out);
      if (out !== undefined) savePage(file, html, { isPrivate: !summary.shared });
      return { file, ...summary, opened: open && (await openInBrowser(file, { onWarning })) };
    },
    async close() {},
  });
}

function partsCut({ code, change, notes, specs, conversations }: Snapshot): string[] {
  const lists = {
    symbols: code?.symbols,
    routes: code?.routes,
    "files left out": code?.coverage,
    "changed symbols": change?.diff,
    dependents: change?.diff?.impact,
    "test files": change?.diff?.impact.tests,
    "uses of an old name": change?.diff?.leftovers,
    "parts of the change traced apart": change?.diff?.parts,
    gaps: change?.gaps,
    notes,
    specs,
    entries: conversations,
    rules: conversations?.rules,
  };
  return Object.entries(lists).flatMap(([name, list]) =>
    list && list.items.length < list.total
      ? [`${list.items.length.toLocaleString("en-US")} of ${counted(list.total, name, name)}`]
      : [],
  );
}
