import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { AmkError } from "@amk/core";
import type TS from "typescript";
import { git } from "../../corpora/fetch.js";
import { loadTypeScript, type Compiler } from "../../support/typescript.js";
import type { Verdict } from "../answers.js";
import { Definitions } from "./typescript-definitions.js";
import { vueFiles } from "./vue-files.js";

/** Asks the compiler where each named call and each component's tag leads, under the application's own settings. */
export async function askTypeScriptProject(root: string): Promise<Verdict[]> {
  if (!existsSync(join(root, "node_modules"))) {
    throw new AmkError("not_installed", `${root} has no node_modules.`, {
      hint: "Install the application's dependencies, and run its step that generates types, such as nuxt prepare.",
      kind: "usage",
    });
  }
  const ts = await loadTypeScript();
  const tracked = new Set(
    git(root, "ls-files", "-z")
      .split("\0")
      .map((path) => join(root, path)),
  );
  const vue = await vueFiles(ts, [...tracked]);
  const projects = projectsIn(ts, root);
  const listed = new Set(projects.flatMap(({ fileNames }) => fileNames));
  const unjudged = new Set(tracked);

  return projects.flatMap(({ fileNames, options }) => {
    const program = ts.createProgram(fileNames.map(vue.compiledPath), options, vue.host(options));
    const definitions = new Definitions(ts, program.getTypeChecker(), (source) => {
      const path = vue.writtenPath(source.fileName);
      return tracked.has(path) ? path : undefined;
    });
    return program.getSourceFiles().flatMap((source) => {
      const file = vue.writtenPath(source.fileName);
      // A file is judged once, by a project that lists it if there is one.
      if ((listed.has(file) && !fileNames.includes(file)) || !unjudged.delete(file)) return [];
      return [...calledNames(ts, source).filter(vue.isWritten), ...vue.tagsIn(source)].map((name) =>
        definitions.judge(file, name),
      );
    });
  });
}

/** The `tsconfig` files at the top of the application, and those that they refer to. */
function projectsIn(ts: Compiler, root: string): TS.ParsedCommandLine[] {
  const component = { extension: "vue", isMixedContent: true, scriptKind: ts.ScriptKind.Deferred };
  const paths = new Set(ts.sys.readDirectory(root, [".json"], [], ["tsconfig*.json"], 1));
  const projects: TS.ParsedCommandLine[] = [];
  for (const path of paths) {
    const file = ts.readJsonConfigFile(path, (name) => ts.sys.readFile(name));
    const project = ts.parseJsonSourceFileConfigFileContent(
      file,
      ts.sys,
      dirname(path),
      {},
      path,
      [],
      [component],
    );
    for (const reference of project.projectReferences ?? [])
      paths.add(ts.resolveProjectReferencePath(reference));
    if (project.fileNames.length > 0) projects.push(project);
  }
  return projects;
}

function calledNames(ts: Compiler, source: TS.SourceFile): TS.MemberName[] {
  const names: TS.MemberName[] = [];
  function calleeOf(node: TS.Node): TS.Node | undefined {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return node.expression;
    if (ts.isTaggedTemplateExpression(node)) return node.tag;
    return ts.isJsxOpeningLikeElement(node) && !/^[a-z][\w-]*$/.test(node.tagName.getText())
      ? node.tagName
      : undefined;
  }
  function visit(node: TS.Node): void {
    let callee = calleeOf(node);
    while (callee && (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee)))
      callee = callee.expression;
    if (callee && ts.isPropertyAccessExpression(callee)) callee = callee.name;
    if (callee && ts.isMemberName(callee)) names.push(callee);
    ts.forEachChild(node, visit);
  }
  visit(source);
  return names;
}
