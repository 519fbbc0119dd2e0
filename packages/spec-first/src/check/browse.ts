import { AmkError } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Context } from "../context.js";
import type { Spec, SpecFinding, Stage } from "../model.js";
import { findFolder, listFolders } from "../store/folder.js";
import { examine } from "./examine.js";

export interface ListOptions extends PageRequest {
  /** Archived specs too. */
  all?: boolean;
}

/** `items` are the findings. Those about unmet criteria are left out when only `ready` is asked for. */
export interface CheckReport extends Page<SpecFinding>, Omit<Spec, "findings"> {
  ok: boolean;
  wanted: Exclude<Stage, "draft">;
}

/** Those in flight first, and then the latest first. */
export async function list(context: Context, { all = false, ...request }: ListOptions): Promise<Page<Spec>> {
  const specs: Spec[] = [];
  for (const folder of listFolders(context)) {
    if (all || !folder.archived) specs.push(await examine(context, folder));
  }
  const rank = ({ archived, stage }: Spec) => (archived ? 2 : Number(stage === "done"));
  return page(
    specs.sort((a, b) => rank(a) - rank(b)),
    request,
  );
}

/** Without a name: the spec in flight that was last worked on, or else the latest. */
export async function status(context: Context, name: string | undefined): Promise<Spec> {
  if (name !== undefined) return examine(context, findFolder(context, name));
  let latest: Spec | undefined;
  for (const folder of listFolders(context).filter(({ archived }) => !archived)) {
    const spec = await examine(context, folder);
    if (spec.stage !== "done") return spec;
    latest ??= spec;
  }
  if (latest) return latest;
  throw new AmkError("spec_not_found", "No spec is in flight.", {
    hint: '"amk spec scaffold SLUG" starts one.',
  });
}

export async function check(
  context: Context,
  name: string | undefined,
  wanted: CheckReport["wanted"],
): Promise<CheckReport> {
  if (wanted !== "ready" && wanted !== "done") {
    throw new AmkError("invalid_input", `${JSON.stringify(wanted)} is not a stage to check for.`, {
      kind: "usage",
      hint: 'Ask for "ready" or "done".',
    });
  }
  const { findings, ...spec } = await status(context, name);
  const shown = findings.filter(({ rule }) => wanted === "done" || rule !== "unticked");
  return { ok: spec.stage === "done" || spec.stage === wanted, wanted, ...spec, ...page(shown) };
}
