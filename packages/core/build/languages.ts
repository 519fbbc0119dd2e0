import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { brotliCompressSync } from "node:zlib";
import { build, type Plugin } from "esbuild";

const FOLDER = "dist/assets";
const STEMMERS = "node_modules/multilingual-stemmer";
const STOP_WORDS = "node_modules/stopword";

/** Each language's name in Snowball, and in the package of stop words. */
const LANGUAGES =
  `Arabic:ara Armenian:hye Basque:eus Catalan:cat Czech:ces Danish:dan Dutch:nld Esperanto:epo Estonian:est
  Finnish:fin French:fra German:deu Greek:ell Hebrew:heb Hindi:hin Hungarian:hun Indonesian:ind Irish:gle Italian:ita
  Lithuanian:lit Norwegian:nob Persian:fas Polish:pol Portuguese:por Romanian:ron Russian:rus Serbian:hrv Spanish:spa
  Swedish:swe Turkish:tur Ukrainian:ukr`.split(/\s+/);

const packed = (data: string | Buffer) => JSON.stringify(brotliCompressSync(data).toString("base64"));

/** Makes the module that `src/search/language-data.d.ts` declares. */
export const languageData: Plugin = {
  name: "language-data",
  setup(plugin) {
    const namespace = "languages";
    plugin.onResolve({ filter: /^\.\/language-data\.js$/ }, () => ({ path: "language-data.js", namespace }));
    // Each part is inside a function, which costs next to nothing until it is called.
    plugin.onLoad({ filter: /./, namespace }, async () => ({
      contents: `
        export function makeBindings() { ${await bindings()} return bindings; }
        export function packedStemmers() { return ${packed(readFileSync(`${STEMMERS}/dist/browser/index_bg.wasm`))}; }
        export function packedStopWords() { return ${packed(stopWords())}; }`,
    }));
  },
};

/**
 * The stemmers' package loads them with a top-level await, and declares Node 22 for it. Its WebAssembly and bindings
 * are taken alone, so that a tokenizer can load them in step.
 */
async function bindings(): Promise<string> {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { initSync, Languages, Stemmer } from "./dist/browser/index.js";`,
      resolveDir: STEMMERS,
    },
    bundle: true,
    format: "iife",
    globalName: "bindings",
    logLevel: "error",
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function stopWords(): string {
  const lists: Record<string, string[]> = createRequire(`${process.cwd()}/`)("stopword");
  const chosen = LANGUAGES.map((pair) => pair.split(":")).map(([name, code = ""]) => [
    name,
    lists[code]?.join(" "),
  ]);
  return JSON.stringify(Object.fromEntries(chosen));
}

export async function writeLanguageNotices(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  const notices = [
    ["multilingual-stemmer", `${STEMMERS}/LICENSE`],
    ["Snowball, whose stemmers multilingual-stemmer holds", "build/snowball-licence.txt"],
    ["stopword", `${STOP_WORDS}/LICENSE`],
    ["The lists in stopword", `${STOP_WORDS}/dist/3rd-party.txt`],
  ].map(([title, file = ""]) => `${title}\n\n${readFileSync(file, "utf8").trim()}\n`);
  writeFileSync(`${FOLDER}/LANGUAGE-NOTICES.txt`, notices.join(`\n${"=".repeat(80)}\n\n`));
}
