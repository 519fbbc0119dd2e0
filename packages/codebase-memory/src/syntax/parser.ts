import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { AmkError } from "@amk/core";
import { Language, Parser } from "web-tree-sitter";
import { flatten } from "./flatten.js";
import { loading } from "./loading.js";
import type { SyntaxTree, Vocabulary } from "./tree.js";

// Node has this global, but only the DOM's type library declares it.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };
interface Memory {
  buffer: ArrayBuffer;
}

/** In pages of 64 KB: the runtime's own starting size, and a ceiling of 512 MB for one file's parse. */
const MEMORY_PAGES = { initial: 512, maximum: 8192 };

// tree-sitter reports progress every hundred steps. Counting those, not seconds, gives a file the same
// verdict on every machine. Real code stays under one report for each 25 characters.
const BASE_REPORTS = 2_000;
const REPORTS_PER_CHARACTER = 0.2;

interface Grammar {
  language: Language;
  vocabulary: Vocabulary;
}

/** Parses text with the grammars in a folder. tree-sitter's runtime is global: make one for each thread. */
export class SourceParser {
  readonly #grammars = new Map<string, Grammar>();
  readonly #parser = new Parser();

  static async create(folder: URL): Promise<SourceParser> {
    const memory = new WebAssembly.Memory(MEMORY_PAGES);
    const quiet = () => {};
    await Parser.init({ wasmBinary: readWasm(folder, "runtime"), wasmMemory: memory, printErr: quiet });
    return new SourceParser(folder, memory);
  }

  private constructor(
    private readonly folder: URL,
    private readonly memory: Memory,
  ) {}

  /**
   * The parser reads `preprocessed`, which must be as long as `source`; the tree's text is the source's own.
   * Throws `file_too_slow` or `file_too_deep`.
   */
  async parse(source: string, grammarName: string, preprocessed = source): Promise<SyntaxTree> {
    const { language, vocabulary } = this.#grammars.get(grammarName) ?? (await this.#load(grammarName));
    this.#parser.setLanguage(language);

    let reportsLeft = BASE_REPORTS + source.length * REPORTS_PER_CHARACTER;
    const parsed = this.#parser.parse(preprocessed, null, { progressCallback: () => --reportsLeft < 0 });
    if (!parsed) {
      this.#parser.reset();
      throw new AmkError("file_too_slow", "too slow to parse", { hint: "List it in .agentignore." });
    }
    try {
      const root = parsed.rootNode.id;
      return flatten(this.memory.buffer, root, source, vocabulary);
    } finally {
      parsed.delete();
    }
  }

  async #load(name: string): Promise<Grammar> {
    const language = await loading(() => Language.load(readWasm(this.folder, name)));
    const types = Array.from(language.types, (_, id) => interned(language.nodeTypeForId(id) ?? ""));
    const fields = Array.from(language.fields, (field) => interned(field ?? ""));
    const grammar = { language, vocabulary: { types, fields } };
    this.#grammars.set(name, grammar);
    return grammar;
  }
}

function readWasm(folder: URL, name: string): Uint8Array {
  return brotliDecompressSync(readFileSync(new URL(`${name}.wasm.br`, folder)));
}

/** As a property key, a string becomes the very object that equal literals are, and compares by address. */
function interned(name: string): string {
  return Object.keys({ [name]: true })[0] ?? name;
}
