// The compiler reads `Page.vue` as `Page.vue.ts`: the code that Vue's own tools make of its script and its template.
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import type TS from "typescript";
import { installPackage } from "../../support/npm-packages.js";
import type { Compiler } from "../../support/typescript.js";

const LANGUAGE_CORE_VERSION = "2.2.12";

interface Code {
  snapshot: TS.IScriptSnapshot;
  mappings: { generatedOffsets: number[]; lengths: number[] }[];
}

/** The part of `@vue/language-core` that is used here. */
interface LanguageCore {
  getDefaultCompilerOptions(): object;
  createVueLanguagePlugin(
    ts: Compiler,
    options: TS.CompilerOptions,
    vueOptions: object,
    toFileName: (id: string) => string,
  ): {
    createVirtualCode(path: string, language: string, text: TS.IScriptSnapshot): unknown;
    typescript: { getServiceScript(root: unknown): { code: Code } };
  };
}

export async function vueFiles(ts: Compiler, paths: readonly string[]) {
  const compiled = await compile(
    ts,
    paths.filter((path) => path.endsWith(".vue")),
  );

  return {
    compiledPath: (path: string) => (path.endsWith(".vue") ? `${path}.ts` : path),
    writtenPath: (path: string) => (compiled.has(path) ? path.slice(0, -".ts".length) : path),

    host(options: TS.CompilerOptions): TS.CompilerHost {
      const host = ts.createCompilerHost(options, true);
      host.fileExists = (path) => compiled.has(path) || ts.sys.fileExists(path);
      host.readFile = (path) => {
        const snapshot = compiled.get(path)?.snapshot;
        return snapshot ? snapshot.getText(0, snapshot.getLength()) : ts.sys.readFile(path);
      };
      return host;
    },

    /** Whether a name stands in the file as its author wrote it. */
    isWritten: (name: TS.Node): boolean =>
      compiled
        .get(name.getSourceFile().fileName)
        ?.mappings.some(({ generatedOffsets, lengths }) =>
          generatedOffsets.some(
            (start, at) => start <= name.getStart() && name.end <= start + (lengths[at] ?? 0),
          ),
        ) ?? true,

    /** The name that stands for each component's tag. */
    tagsIn: (source: TS.SourceFile): TS.MemberName[] =>
      compiled.has(source.fileName) ? tagsIn(ts, source) : [],
  };
}

/** A component has no name in its code, so it is called after its file. */
export function componentName(path: string): string {
  const stem = basename(path, ".vue");
  return (stem === "index" ? basename(dirname(path)) : stem).replace(
    /(?:^|[-_])(\p{L})/gu,
    (_, letter: string) => letter.toUpperCase(),
  );
}

async function compile(ts: Compiler, paths: readonly string[]): Promise<Map<string, Code>> {
  if (paths.length === 0) return new Map();
  const modules = await installPackage("@vue/language-core", LANGUAGE_CORE_VERSION);
  const core: LanguageCore = createRequire(import.meta.url)(join(modules, "@vue/language-core"));
  const plugin = core.createVueLanguagePlugin(ts, {}, core.getDefaultCompilerOptions(), (id) => id);
  return new Map(
    paths.map((path) => {
      const text = ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? "");
      return [
        `${path}.ts`,
        plugin.typescript.getServiceScript(plugin.createVirtualCode(path, "vue", text)).code,
      ];
    }),
  );
}

function tagsIn(ts: Compiler, source: TS.SourceFile): TS.MemberName[] {
  const names: TS.MemberName[] = [];
  function visit(node: TS.Node): void {
    if (ts.isCallExpression(node) && node.expression.getText() === "__VLS_asFunctionalComponent") {
      const [tag] = node.arguments;
      if (tag && ts.isIdentifier(tag)) names.push(tag);
    }
    ts.forEachChild(node, visit);
  }
  visit(source);
  return names;
}
