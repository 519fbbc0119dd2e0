import type { Bound } from "../binding.js";
import { asStored } from "../codec.js";
import { Documents } from "../documents.js";
import { ROOT, type Command, type CommandNamed } from "./commands.js";
import { describeEdit, insertLines, refusal, replaceOnce, viewText } from "./text.js";

interface File {
  path: string;
  text: string;
}

/** `/memories/a/b.md` is in `/memories` and in `/memories/a`. */
function foldersOf(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(2).map((_, depth) => parts.slice(0, depth + 2).join("/"));
}

const missing = (path: string) => refusal(`The path ${path} does not exist. Please provide a valid path.`);

/** The memory tool's files. A folder exists for as long as it holds one. */
export class Files {
  readonly #files: Documents<File>;

  constructor(bound: Bound) {
    this.#files = new Documents(bound, {
      adapter: "memory-tool",
      groupsOf: ({ path }) => [...foldersOf(path), path].map((each) => [each]),
      textOf: ({ path, text }) => `${path.slice(ROOT.length + 1)}\n${text}`,
    });
  }

  async run(command: Command): Promise<string> {
    switch (command.command) {
      case "view":
        return this.#view(command);
      case "create": {
        const { path, file_text: text } = command;
        await this.#requireFree(path);
        return `File created successfully at: ${path}${noteOn(text, await this.#create({ path, text }))}`;
      }
      case "str_replace": {
        let edit = { text: "", line: 1 };
        const stored = await this.#edit(command.path, (text) => (edit = replaceOnce(text, command)).text);
        return describeEdit(stored.text, edit.line) + noteOn(edit.text, stored);
      }
      case "insert": {
        let given = "";
        const stored = await this.#edit(command.path, (text) => (given = insertLines(text, command)));
        return `The file ${command.path} has been edited.${noteOn(given, stored)}`;
      }
      case "delete":
        if (command.path === ROOT) throw refusal(`${ROOT} itself cannot be deleted.`);
        if ((await this.#files.deleteAll([[command.path]])) === 0) throw missing(command.path);
        return `Successfully deleted ${command.path}`;
      case "rename":
        return this.#rename(command);
    }
  }

  async #view(command: CommandNamed<"view">): Promise<string> {
    const { path } = command;
    const files = await this.#files.list([[path]]);
    if (files[0]?.path === path) return viewText(files[0].text, command);
    if (files.length === 0 && path !== ROOT) throw missing(path);
    return listing(path, files);
  }

  #create(file: File): Promise<File> {
    return this.#files.update([file.path], (current) => {
      if (current) throw refusal(`File ${file.path} already exists`);
      return file;
    });
  }

  #edit(path: string, change: (text: string) => string): Promise<File> {
    return this.#files.update([path], (current) => {
      if (!current) throw missing(path);
      const text = change(current.text);
      // An unclosed tag hides all that follows it, which here would be the rest of the file.
      const probe = "\n\nend";
      if (!asStored(text + probe).endsWith(probe))
        throw refusal("The edit was not made, because it leaves a <private> tag or a private key open.");
      return { path, text };
    });
  }

  /** Copies before it deletes, so that a failure half way loses nothing. */
  async #rename({ old_path: from, new_path: to }: CommandNamed<"rename">): Promise<string> {
    if (from === ROOT) throw refusal(`${ROOT} itself cannot be renamed.`);
    const files = await this.#files.list([[from]]);
    if (files.length === 0) throw missing(from);
    if (to.startsWith(`${from}/`)) throw refusal(`${from} cannot be moved into itself.`);
    await this.#requireFree(to);
    for (const { path, text } of files) await this.#create({ path: to + path.slice(from.length), text });
    for (const { path } of files) await this.#files.delete([path]);
    return `Successfully renamed ${from} to ${to}`;
  }

  async #requireFree(path: string): Promise<void> {
    if (asStored(path) !== path) throw refusal("The path looks like a secret, and secrets are not stored.");
    if (path === ROOT || (await this.#files.list([[path]], 1)).length > 0)
      throw refusal(`${path} already exists`);
    for (const folder of foldersOf(path).slice(1))
      if (await this.#files.get([folder])) throw refusal(`${folder} is a file, and not a directory.`);
  }
}

/** A model that is not told would later look for words that are not there. */
function noteOn(given: string, stored: File): string {
  return given === stored.text ? "" : "\nSecrets and <private> passages were left out of the stored text.";
}

function listing(folder: string, files: readonly File[]): string {
  const sizes = new Map([[folder, 0]]);
  for (const { path, text } of files) {
    const parts = path.slice(folder.length + 1).split("/");
    const hidden = parts.findIndex((part) => part.startsWith(".") || part === "node_modules");
    const shown = parts
      .slice(0, hidden < 0 ? 2 : Math.min(2, hidden))
      .map((_, at) => [folder, ...parts.slice(0, at + 1)].join("/") + (at + 1 < parts.length ? "/" : ""));
    for (const each of [folder, ...shown]) sizes.set(each, (sizes.get(each) ?? 0) + Buffer.byteLength(text));
  }
  return [
    `Here're the files and directories up to 2 levels deep in ${folder}, excluding hidden items and node_modules:`,
    ...[...sizes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, bytes]) => `${sizeText(bytes)}\t${path}`),
  ].join("\n");
}

function sizeText(bytes: number): string {
  if (bytes < 1024) return `${bytes}B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)}K` : `${(bytes / 1024 ** 2).toFixed(1)}M`;
}
