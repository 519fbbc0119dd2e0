import { existsSync, readFileSync, statSync } from "node:fs";

const MAX_BYTES = 4_000_000;

/** What amk's plugin must know of its host. It is in the host's `plugin.ts`, which runs in every repository, so keep it small. */
export interface PluginHost {
  /** The folder in which the conversation started. `launchedIn` is the host's own `PWD`, where a server is given that. */
  folder(launchedIn?: string): string | undefined;
  /** The files of `amk init` whose hooks the host loads when it starts in `folder`. */
  hookFiles(folder: string, root: string): string[] | Promise<string[]>;
  /** The same for servers. It is absent if the host itself runs only one server of a name. */
  serverFiles?(root: string): string[];
  serverFlags?: readonly string[];
  /** Whether it reads AGENTS.md although no file of its own leads there. */
  fallsBackOnAgentsFile?(root: string): boolean;
  /** It treats an empty reply as an error. */
  needsReply?: boolean;
}

/** Empty for anything but a file of modest size. */
export function textOf(file: string): string {
  const stats = existsSync(file) ? statSync(file) : undefined;
  return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(file, "utf8") : "";
}
