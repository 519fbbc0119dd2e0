import type { Page } from "@amk/core/output";
import type { Scope } from "../inputs.js";
import type { SessionMemory } from "../memory.js";

// Commands print and accept the start of a session's UUID. The engine takes whole names.

export type Shortened<Item> = Item & { shortSession: string | null };

export async function withWholeSession<Options extends Scope & { session?: string }>(
  memory: SessionMemory,
  options: Options,
): Promise<Options> {
  const { session, namespace } = options;
  if (session === undefined) return options;
  return { ...options, session: await memory.expandSession(session, { namespace }) };
}

export async function withShortSessions<Item extends { session: string | null }>(
  memory: SessionMemory,
  page: Page<Item>,
  { namespace }: Scope,
): Promise<Page<Shortened<Item>>> {
  const shorten = async (item: Item) => ({
    ...item,
    shortSession: item.session === null ? null : await memory.shortenSession(item.session, { namespace }),
  });
  return { ...page, items: await Promise.all(page.items.map(shorten)) };
}
