import type { Call } from "./script.js";
import { AMK } from "./wrappers.js";

const RUNNERS = ["node", "npm", "pnpm", "pnpx", "yarn", "bun", "bunx"];

/** An agent can read a plan's digest for itself, so only the host's own prompt shows that a person agreed. */
export function needsToolApproval({ program, args, spellings }: Call): boolean {
  const name = spellings.at(-1)?.[0] ?? "";
  const isAmk =
    program === "amk" || (RUNNERS.includes(program) ? args : [name]).some((word) => AMK.test(word));
  if (!isAmk) return false;

  const words = args.filter((word, index) => !word.startsWith("-") && args[index - 1] !== "--root");
  // A runner's own options may hold the first word too, as in `pnpm --filter tools exec amk`.
  const has = (group: string, verb: string) =>
    words.some((word, index) => word === group && words[index + 1] === verb);
  const isApproved = args.some((word) => /^--yes(=|$)/.test(word));
  return has("tools", "install") || has("tools", "sync-policy") || (isApproved && has("semantic", "enable"));
}
