import { join } from "node:path";
import { messageOf } from "@amk/core";
import { testSignIn } from "@amk/core/source";
import { skip } from "../../facts/parsed-file.js";
import { encodeLocals, encodeSites } from "../../facts/sites.js";
import { readSource } from "../source-files.js";
import { soundParts } from "./sound-parts.js";
import { wordFilter } from "../../facts/word-filter.js";
import { languageWithExtension } from "../../languages/catalog.js";
import type { Syntax } from "../../languages/description.js";
import { sourceText } from "../../languages/notebooks.js";
import { isMigrationSource } from "../../languages/schemas.js";
import { encodeJson } from "../../store/facts.js";
import { LoadFailure, loading } from "../../syntax/loading.js";
import type { SourceParser } from "../../syntax/parser.js";
import type { SyntaxTree } from "../../syntax/tree.js";
import { embeddedTables } from "./embedded-tables.js";
import { examine, explain } from "./examine.js";
import { Extractor } from "./extractor.js";
import type { ParseJob, ParseRequest, ParseResult, ParserUnavailable, ParseSettings } from "./protocol.js";

/** Turns one file into its facts, or into the reason why it has none. */
export class FileParser {
  readonly #extractors = new Map<string, Extractor>();

  constructor(private readonly parser: SourceParser) {}

  /** Throws only when the parser itself has failed, after which it must not be used again. */
  async parse({ request, extension, settings }: ParseJob): Promise<ParseResult | ParserUnavailable> {
    const language = languageWithExtension(extension);
    if (!language) return skip("parser-failed", "no grammar for this kind of file");
    try {
      return await this.#parse({ ...request, language }, settings);
    } catch (error) {
      if (error instanceof LoadFailure) return { outcome: "unavailable", cause: messageOf(error.cause) };
      const skipped = explain(error, settings.maxFileBytes);
      if (skipped) return skipped;
      throw error;
    }
  }

  async #parse(request: ParseRequest, settings: ParseSettings): Promise<ParseResult> {
    const { path, language, knownDigest } = request;
    const { root, maxFileBytes } = settings;
    const syntax = await loading(() => language.syntax());

    const text =
      request.text === undefined
        ? readSource(join(root, path), maxFileBytes)
        : sourceText(path, request.text);
    const examined = examine(text, request);
    if (examined.outcome === "skipped") return examined;
    if (syntax.isOtherLanguage?.(text))
      return skip(
        "other-language",
        syntax.otherLanguage ?? `is not ${language.name}, but shares its extension`,
      );

    const { digest, generated } = examined;
    if (digest === knownDigest) return { outcome: "unchanged" };

    const translation = syntax.translate?.(text, path);
    const source = translation?.code ?? text;
    const { code, grammar } = syntax.embedded?.(source) ?? { code: source, grammar: language.grammar };
    const preprocessed = syntax.preprocess?.(code, grammar, path) ?? code;
    const asWritten =
      syntax.parse?.(source) ?? (await this.#treeOf(source, code, preprocessed, grammar, syntax));
    const repaired = await this.#repaired(asWritten, preprocessed, grammar, syntax);
    if (translation) for (const each of [asWritten, repaired]) each?.placeIn(translation);
    const whole = repaired ?? asWritten;
    const parts =
      syntax.partStart && whole.firstBrokenLine !== undefined
        ? await soundParts(preprocessed.split(syntax.partStart), (part) => this.parser.parse(part, grammar))
        : undefined;
    const brokenAt = parts?.brokenAt ?? whole.firstBrokenLine;
    const salvaged = parts?.code ?? (brokenAt === undefined ? text : (syntax.salvage?.(text) ?? text));
    const tree = salvaged === text ? whole : await this.parser.parse(text, grammar, salvaged);
    if (request.toSketch) {
      const { Sketcher } = await loading(() => import("../../languages/sketch/sketcher.js"));
      const sketcher = new Sketcher((await loading(async () => language.sketch?.()))?.rules ?? {}, tree);
      return { outcome: "sketched", sketch: encodeJson(sketcher.of(tree.root)) };
    }
    const key = `${language.name} ${grammar}`;
    let extractor = this.#extractors.get(key);
    if (!extractor) {
      extractor = new Extractor(syntax, tree.vocabulary);
      this.#extractors.set(key, extractor);
    }
    const { surface, inside, sites, locals, ...found } = extractor.extract(path, tree, {
      calls: settings.calls,
      text,
    });
    if (repaired) found.formerReading = extractor.extract(path, asWritten, { calls: false, text }).symbols;
    if (isMigrationSource(path)) found.symbols.push(...(await embeddedTables(path, text, found.symbols)));

    return {
      outcome: "parsed",
      digest,
      lines: tree.lineCount,
      brokenAt,
      fingerprint: request.asWhole ? extractor.fingerprint(tree) : undefined,
      isGenerated: generated,
      testSign: testSignIn(text),
      ...found,
      surface: encodeJson(surface),
      inside: encodeJson(inside),
      sites: encodeSites(sites),
      locals: encodeLocals(locals),
      wordFilter: wordFilter(text),
    };
  }

  async #treeOf(
    text: string,
    code: string,
    preprocessed: string,
    grammar: string,
    syntax: Syntax,
  ): Promise<SyntaxTree> {
    const tree = await this.parser.parse(text, grammar, preprocessed);
    if (tree.firstBrokenLine === undefined || preprocessed === code || syntax.needsPreprocessing) return tree;

    // Preprocessing matches patterns in the text, so it may itself have broken the file.
    const plain = await this.parser.parse(text, grammar, code);
    return (plain.firstBrokenLine ?? Infinity) > tree.firstBrokenLine ? plain : tree;
  }

  /** A tree that reaches further than a broken one, if the language's repairs give one. */
  async #repaired(
    { source, firstBrokenLine }: SyntaxTree,
    preprocessed: string,
    grammar: string,
    { repair }: Syntax,
  ): Promise<SyntaxTree | undefined> {
    if (firstBrokenLine === undefined || !repair) return undefined;
    const code = repair(preprocessed);
    const tree = code === preprocessed ? undefined : await this.parser.parse(source, grammar, code);
    return (tree?.firstBrokenLine ?? Infinity) > firstBrokenLine ? tree : undefined;
  }
}
