import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findWorktree } from "@amk/core/project";
import { parse } from "smol-toml";
import type { Obstacle } from "../host.js";
import { isPayload, listAt, objectAt, parseObject, type Payload } from "../payload.js";

export const HOOKS_FILE = ".codex/hooks.json";
const TRUST_HOOKS = "Start Codex here, run /hooks, and trust them.";

/** Why Codex will skip the hooks that run `command`, which it does without a word. */
export function untrustedHooks(root: string, command: string): Obstacle | undefined {
  const home = process.env.CODEX_HOME || join(homedir(), ".codex");
  // A teammate may have wired a host that this user does not have.
  if (!existsSync(home)) return undefined;
  const settings = parse(read(join(home, "config.toml")));
  const { hooks, codex_hooks } = objectAt(settings, "features");
  if ((hooks ?? codex_hooks) === false)
    return {
      problem: "Codex's settings turn hooks off.",
      fix: `Remove that from [features] in ${join(home, "config.toml")}.`,
    };

  // A linked worktree shares the main one's trust.
  const roots = [root, findWorktree(root)?.mainFolder ?? root];
  const projects = objectAt(settings, "projects");
  const isTrusted = (path: string) =>
    roots.includes(real(path)) && objectAt(projects, path).trust_level === "trusted";
  if (!Object.keys(projects).some(isTrusted))
    return {
      problem: "Codex does not trust this project, so it runs none of its hooks.",
      fix: "Start Codex here and trust the project. Then run /hooks, and trust them.",
    };

  const states = objectAt(objectAt(settings, "hooks"), "state");
  const files = roots.map((folder) => real(join(folder, HOOKS_FILE)));
  const own = ownHooks(root, command).map(({ event, place, hash }) => {
    const key = Object.keys(states).find(
      (each) => each.endsWith(place) && files.includes(real(each.slice(0, -place.length))),
    );
    return { event, hash, state: objectAt(states, key ?? "") };
  });
  const names = (some: typeof own) => some.map(({ event }) => event).join(", ");
  const skipped = own.filter(({ state }) => !state.trusted_hash || state.enabled === false);
  if (skipped.length > 0)
    return {
      problem: `Codex skips these hooks, which are untrusted or turned off: ${names(skipped)}.`,
      fix: TRUST_HOOKS,
    };
  const changed = own.filter(({ state, hash }) => state.trusted_hash !== hash);
  if (changed.length === 0) return undefined;
  // Another version of Codex may compute the hash in another way.
  return {
    problem: `These hooks seem to have changed since you trusted them, and Codex then skips them: ${names(changed)}.`,
    fix: TRUST_HOOKS,
    isUncertain: true,
  };
}

/** Codex knows a hook by its place in the file, and trusts a hash of its settings. */
function ownHooks(root: string, command: string) {
  const events = objectAt(parseObject(read(join(root, HOOKS_FILE))) ?? {}, "hooks");
  return Object.keys(events).flatMap((event) => {
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    return listAt(events, event).flatMap((group, groupAt) =>
      (isPayload(group) ? listAt(group, "hooks") : []).flatMap((handler, at) =>
        isPayload(group) && isPayload(handler) && handler.command === command
          ? { event, place: `:${name}:${groupAt}:${at}`, hash: hashOf(name, group, handler) }
          : [],
      ),
    );
  });
}

function hashOf(event_name: string, { matcher }: Payload, { command, timeout, type }: Payload): string {
  // The keys are in alphabetical order.
  const identity = { event_name, hooks: [{ async: false, command, timeout, type }], matcher };
  return `sha256:${createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`;
}

const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trimStart() : "");
const real = (path: string) => (existsSync(path) ? realpathSync.native(path) : path);
