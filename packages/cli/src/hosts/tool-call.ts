import { isPayload, listAt, objectAt, textAt, type Payload } from "./payload.js";

/** A tool call that amk handles, in a form that does not depend on the host's name for the tool. */
export type ToolCall =
  | { kind: "shell"; command: string; folder?: string }
  | { kind: "read"; path: string }
  | { kind: "edit"; edits: FileEdit[] };

/** A search of files' text. `paths` are the files or folders that it was confined to. */
export interface Search {
  patterns: string[];
  paths: string[];
}

export interface FileEdit {
  path: string;
  /** The text that the edit inserts. */
  text: string;
}

const SHELL = /^(bash|shell|powershell|run_shell_command|run_in_terminal|runterminalcommand)$/i;
const READ = /^(read|read_file|readfile|view)$/i;
const EDIT =
  /^(write|write_file|create|create_?file|(multi|notebook)?edit|replace|(multi_)?replace_string_in_file|insert_edit_into_file)$/i;
const PATCH = /^(apply_)?patch$/i;
const SEARCH = /^(grep|rg|grep_search|search_file_content)$/i;

const FOLDER_KEYS = ["workdir", "working_directory", "dir_path", "cwd"];
const PATH_KEYS = ["file_path", "filePath", "path", "absolute_path", "notebook_path"];
const TEXT_KEYS = [
  "content",
  "contents",
  "file_text",
  "code",
  "new_string",
  "newString",
  "new_str",
  "new_source",
];

const toolIn = (payload: Payload) => ({
  name: textAt(payload, "tool_name", "toolName", "name") ?? "",
  input: objectAt(payload, "tool_input", "toolArgs", "input"),
});

/** The call of the host's own grep tool, if that is what this is. */
export function searchIn(payload: Payload): Search | undefined {
  const { name, input } = toolIn(payload);
  const pattern = textAt(input, "pattern", "query");
  if (!SEARCH.test(name) || pattern === undefined) return undefined;
  const paths = [textAt(input, "path", "paths", "dir_path"), ...listAt(input, "paths")];
  return { patterns: [pattern], paths: paths.filter((path) => typeof path === "string") };
}

export function toolCallIn(payload: Payload): ToolCall | undefined {
  const { name, input } = toolIn(payload);

  if (SHELL.test(name))
    return { kind: "shell", command: textAt(input, "command") ?? "", folder: textAt(input, ...FOLDER_KEYS) };
  if (PATCH.test(name)) {
    const patch =
      textAt(input, "command", "input", "patch", "patchText") ?? textAt(payload, "tool_input", "toolArgs");
    return { kind: "edit", edits: editsInPatch(patch ?? "") };
  }
  if (EDIT.test(name)) return { kind: "edit", edits: editsIn(input) };
  const path = textAt(input, ...PATH_KEYS);
  return READ.test(name) && path ? { kind: "read", path } : undefined;
}

function editsIn(input: Payload): FileEdit[] {
  const several = [...listAt(input, "edits"), ...listAt(input, "replacements")].filter(isPayload);
  return (several.length > 0 ? several : [input]).flatMap((edit) => {
    const path = textAt(edit, ...PATH_KEYS) ?? textAt(input, ...PATH_KEYS);
    return path ? { path, text: textAt(edit, ...TEXT_KEYS) ?? "" } : [];
  });
}

/** Reads the patch format of OpenAI's models. */
function editsInPatch(patch: string): FileEdit[] {
  const edits: FileEdit[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/.exec(line)?.[1];
    const current = edits.at(-1);
    if (path) edits.push({ path: path.trim(), text: "" });
    else if (current && line.startsWith("+")) current.text += `${line.slice(1)}\n`;
  }
  return edits;
}
