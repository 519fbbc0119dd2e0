import { gitIgnoreRule } from "@amk/core/files";
import type { Coverage } from "./coverage.js";

/** Git runs once for each path, so the number of paths is limited. */
const MAX_EXPLAINED = 20;

/** Adds the rule that makes git ignore each ignored path. */
export async function withGitRules(root: string, coverage: Coverage): Promise<Coverage> {
  const items = coverage.items.map(async (item, position) => {
    const rule =
      item.reason === "git-ignored" && position < MAX_EXPLAINED
        ? await gitIgnoreRule(root, item.path)
        : undefined;
    return rule === undefined ? item : { ...item, detail: rule };
  });
  return { ...coverage, items: await Promise.all(items) };
}
