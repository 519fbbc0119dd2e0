// The operations of OpenAPI files, from which a build generates the interfaces that hold a controller's mappings.
import type { Project } from "../../languages/description.js";
import { folderOf, joinPath } from "../../languages/paths.js";
import { VERBS, capitalized } from "../../tracer/route-rules.js";
import type { Place } from "../../tracer/table.js";
import { entriesIn, entriesOfJson, type Entry } from "./key-paths.js";

export interface Operation {
  /** The name of the generated method. */
  name: string;
  method: string;
  path: string;
  /** The path of the first server's URL. */
  base: string;
  declaredAt: Place;
}

const LIKELY_FILE = /(api|swagger|spec|contract).*\.(ya?ml|json)$|src\/main\/resources\/.*\.ya?ml$/i;

export function operationsIn(project: Project): Operation[] {
  return [...project.paths]
    .filter((path) => LIKELY_FILE.test(path))
    .flatMap((file) => {
      if (!/^\s*\{?\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d/m.test(project.read(file) ?? "")) return [];
      const entries = entriesOf(project, file);
      const server = entries.find(({ keys }) => /^(servers\.url|basePath)$/.test(keys.join(".")));
      const base = server?.value.replace(/^\w*:?\/\/[^/]*|[?#].*/g, "") ?? "";
      const items = entries.flatMap(({ keys: [top, path, ...keys], ...entry }) => {
        if (top !== "paths" || !path) return [];
        if (keys.join() !== "$ref") return [{ ...entry, file, path, keys }];
        return referredTo(project, file, entry.value).map((each) => ({ ...each, path }));
      });
      const ids = new Map(
        items.flatMap(({ path, keys: [method, key, deeper], value }) => {
          const inline = key ? undefined : /\boperationId["']?:\s*["']?([\w.-]+)/.exec(value)?.[1];
          const id = key === "operationId" && !deeper ? value : inline;
          return id ? [[`${method} ${path}`, id]] : [];
        }),
      );
      return items.flatMap(({ file: home, path, line, keys: [method = "", deeper] }) => {
        if (deeper || !VERBS.includes(method)) return [];
        const name = camelCased(ids.get(`${method} ${path}`) ?? `${path} ${method}`);
        return [{ name, method, path, base, declaredAt: { path: home, line } }];
      });
    });
}

/** The entries of a path that is described in another file. */
function referredTo(project: Project, from: string, reference: string): (Entry & { file: string })[] {
  const [target = "", pointer = ""] = reference.split("#");
  const file = target ? joinPath(folderOf(from), target) : from;
  const start = pointer
    .split("/")
    .filter(Boolean)
    .map((key) => key.replaceAll("~1", "/"));
  return entriesOf(project, file)
    .filter(({ keys }) => start.every((key, at) => keys[at] === key))
    .map((entry) => ({ ...entry, file, keys: entry.keys.slice(start.length) }));
}

function entriesOf(project: Project, file: string): Entry[] {
  const text = project.read(file) ?? "";
  if (!file.endsWith(".json")) return entriesIn(text);
  try {
    return entriesOfJson(JSON.parse(text));
  } catch {
    // The controllers that depend on it are then reported as unread.
    return [];
  }
}

function camelCased(words: string): string {
  const whole = words
    .split(/[^a-z\d]+/i)
    .map(capitalized)
    .join("");
  return whole.charAt(0).toLowerCase() + whole.slice(1);
}
