import type { Setup } from "../context.js";
import type { SpecFolder } from "../store/folder.js";

const RECENT_MS = 14 * 86_400_000;

/** Whether a spec may be what someone is working on now. One that has lain for weeks is not. */
export function isRecent({ now }: Pick<Setup, "now">, { archived, updatedAt }: SpecFolder): boolean {
  return !archived && now() - updatedAt < RECENT_MS;
}
