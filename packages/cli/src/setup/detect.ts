import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { HOSTS } from "../hosts/all.js";
import type { HostId } from "../hosts/ids.js";
import type { Receipts } from "./receipt.js";

/** The hosts that have left their settings in this project or in the user's home. */
export function detectHosts(root: string, receipts: Receipts): HostId[] {
  const records = { ...receipts.shared?.files, ...receipts.private?.files };

  // What amk itself made says nothing about the user.
  function holdsUsersWork(path: string): boolean {
    const stats = existsSync(join(root, path)) ? lstatSync(join(root, path)) : undefined;
    const record = records[path];
    if (!stats?.isDirectory())
      return stats !== undefined && !(record && ("digest" in record || record.created));
    const names = readdirSync(join(root, path));
    return names.length === 0 || names.some((name) => holdsUsersWork(`${path}/${name}`));
  }

  const isPresent = ({ signs }: (typeof HOSTS)[number]) =>
    signs.user().some((path) => existsSync(path)) || signs.project.some(holdsUsersWork);
  return HOSTS.filter(isPresent).map(({ id }) => id);
}
