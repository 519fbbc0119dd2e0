import { createRequire } from "node:module";
import { join } from "node:path";
import type TS from "typescript";
import { installPackage } from "./npm-packages.js";

/** Pinned apart from the workspace's compiler, so that upgrading that one moves no score. */
const TYPESCRIPT_VERSION = "5.9.3";

export type Compiler = typeof TS;

export async function loadTypeScript(): Promise<Compiler> {
  const modules = await installPackage("typescript", TYPESCRIPT_VERSION);
  return createRequire(import.meta.url)(join(modules, "typescript"));
}

export function sourceFilesIn(ts: Compiler, root: string): string[] {
  return ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/node_modules/**", "**/*.d.ts"]);
}

export function oracleOptions(ts: Compiler): TS.CompilerOptions {
  return {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    allowImportingTsExtensions: true,
    jsx: ts.JsxEmit.Preserve,
    noEmit: true,
    types: [],
  };
}
