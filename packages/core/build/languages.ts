import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const FOLDER = "dist/assets";
const STEMMERS = "node_modules/multilingual-stemmer";
const STOP_WORDS = "node_modules/stopword";

/** Each language's name in Snowball, and in the package of stop words. */
const LANGUAGES =
  `Arabic:ara Armenian:hye Basque:eus Catalan:cat Czech:ces Danish:dan Dutch:nld Esperanto:epo Estonian:est
  Finnish:fin French:fra German:deu Greek:ell Hebrew:heb Hindi:hin Hungarian:hun Indonesian:ind Irish:gle Italian:ita
  Lithuanian:lit Norwegian:nob Persian:fas Polish:pol Portuguese:por Romanian:ron Russian:rus Serbian:hrv Spanish:spa
  Swedish:swe Turkish:tur Ukrainian:ukr`.split(/\s+/);

/**
 * Puts the stemmers and stop words among the assets. The stemmers' package loads them with a top-level await, and
 * declares Node 22 for it. Its WebAssembly and bindings are taken alone, so that a tokenizer can load them in step.
 */
export async function buildLanguages(): Promise<void> {
  mkdirSync(FOLDER, { recursive: true });
  await build({
    stdin: {
      contents: `export { initSync, Languages, Stemmer } from "./dist/browser/index.js";`,
      resolveDir: STEMMERS,
    },
    bundle: true,
    format: "cjs",
    platform: "node",
    logLevel: "error",
    outfile: `${FOLDER}/stemmers.cjs`,
  });
  copyFileSync(`${STEMMERS}/dist/browser/index_bg.wasm`, `${FOLDER}/stemmers.wasm`);

  const lists: Record<string, string[]> = createRequire(`${process.cwd()}/`)("stopword");
  const chosen = LANGUAGES.map((pair) => pair.split(":")).map(([name, code = ""]) => [
    name,
    lists[code]?.join(" "),
  ]);
  writeFileSync(`${FOLDER}/stop-words.json`, JSON.stringify(Object.fromEntries(chosen)));

  const notices = [
    ["multilingual-stemmer", `${STEMMERS}/LICENSE`],
    ["Snowball, whose stemmers multilingual-stemmer holds", "build/snowball-licence.txt"],
    ["stopword", `${STOP_WORDS}/LICENSE`],
    ["The lists in stopword", `${STOP_WORDS}/dist/3rd-party.txt`],
  ].map(([title, file = ""]) => `${title}\n\n${readFileSync(file, "utf8").trim()}\n`);
  writeFileSync(`${FOLDER}/LANGUAGE-NOTICES.txt`, notices.join(`\n${"=".repeat(80)}\n\n`));
}
