// The kit's hooks and its MCP server, in the hosts' settings.
import { isAmkError } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { parseJsonc } from "@amk/core/text";
import * as v from "valibot";
import type { JsonMark } from "../../edits/part.js";
import { HOSTS } from "../../hosts/all.js";
import type { HostId } from "../../hosts/ids.js";

export interface Wire {
  host: HostId;
  path: string;
  mark: JsonMark;
}

const HOOK = /\.agent[\\/]+skills[\\/]+session-memory[\\/]+hooks[\\/]/;
const SERVER = /\.agent[\\/]+skills[\\/]+mcp-bridge[\\/]+server\.py/;

const table = v.fallback(v.record(v.string(), v.unknown()), {});
const list = v.fallback(v.array(v.unknown()), []);
const membersOf = (value: unknown) => v.parse(table, value);

/** It looks in each file of the project that amk itself would wire. */
export function findWiring(files: EditPlan, root: string): Wire[] {
  return HOSTS.filter(({ isUserLevel }) => !isUserLevel).flatMap(({ id: host, hooks, mcp }) => {
    const parts = [false, true].flatMap((isPrivate) => {
      const place = { root, isPrivate, entry: "" };
      return [...(hooks?.parts(new Set(["prompt"]), place) ?? []), ...mcp.parts(place)];
    });
    const sections = new Map(
      parts.flatMap((part) =>
        part.kind === "hook" || part.kind === "member" ? [[`${part.path} ${part.at[0]}`, part] as const] : [],
      ),
    );
    return [...sections.values()].flatMap(({ path, kind, at: [key = ""] }) => {
      const members = Object.entries(membersOf(membersOf(readSettings(files, path))[key]));
      const marks = members.flatMap(([name, value]): JsonMark[] => {
        const at = [key, name];
        if (kind === "member") return SERVER.test(JSON.stringify(value)) ? [{ kind, at, value }] : [];
        return v
          .parse(list, value)
          .flatMap(kitsHandlers)
          .map((item) => ({ kind, at, value: item }));
      });
      return marks.map((mark) => ({ host, path, mark }));
    });
  });
}

/** A group of handlers may hold the user's own beside the kit's. */
function kitsHandlers(item: unknown): unknown[] {
  const fields = membersOf(item);
  if (Array.isArray(fields.hooks))
    return fields.hooks.flatMap(kitsHandlers).map((handler) => ({ ...fields, hooks: [handler] }));
  return typeof fields.command === "string" && HOOK.test(fields.command) ? [item] : [];
}

function readSettings(files: EditPlan, path: string): unknown {
  try {
    return parseJsonc(files.readText(path) ?? "");
  } catch (error) {
    // The host cannot read it either, and init reports it when it has to write there.
    if (isAmkError(error)) return undefined;
    throw error;
  }
}
