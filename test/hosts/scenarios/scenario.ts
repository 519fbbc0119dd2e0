import type { Check } from "../checks.js";
import type { World } from "../world.js";

/** A few conversations in one world. Each assertion throws if its check fails. */
export type Scenario = (world: World, report: { tokens(added: number): void }) => Promise<Assertions>;
export type Assertions = Partial<Record<Check, () => unknown>>;

const source = (name: string) => `export function ${name}(days: number) {\n  return days < 90;\n}\n`;

export const CONTRACT = "Working with amk";
export const SOURCES = "packages/shop/src";
export const PROJECT = {
  "README.md": "A market.\n",
  "package.json": '{ "name": "market", "private": true }\n',
  "packages/shop/package.json": '{ "name": "shop" }\n',
  "packages/shop/check.sh": 'test -f ready || { echo "Error: the ledger socket is closed" >&2; exit 1; }\n',
  [`${SOURCES}/refunds.ts`]: source("canRefund"),
  [`${SOURCES}/invoices.ts`]: source("canInvoice"),
  [`${SOURCES}/coupons.ts`]: source("canRedeem"),
  [`${SOURCES}/taxes.ts`]: source("canDeduct"),
};

export const init = (world: World) =>
  world.amk(["init", "--hooks", "--mcp", "--guard", "--subfolders", "--yes", "--host", world.driver.id]);

/** The texts in session memory by their kind, oldest first. */
export async function storedEntries(world: World): Promise<Record<string, string[]>> {
  const { items } = JSON.parse(await world.amk(["session", "list", "--limit", "50", "--json"]));
  const byKind = Object.groupBy(
    items.toSorted((a, b) => a.at.localeCompare(b.at)),
    ({ kind }) => kind,
  );
  return Object.fromEntries(Object.entries(byKind).map(([kind, all]) => [kind, all.map(({ text }) => text)]));
}
