import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";
import { mocksIn } from "./mocks.js";

const shared = {
  syntax: async () => (await import("./syntax.js")).javascriptSyntax,
  sketch: () => import("./sketch.js"),
};

export const javascript: FamilyDescriptor = {
  id: "javascript",
  languages: [
    {
      ...shared,
      name: "TypeScript",
      grammar: "typescript",
      extensions: ["ts", "mts", "cts"],
      interpreters: ["tsx", "ts-node", "bun", "deno"],
    },
    { ...shared, name: "TypeScript", grammar: "tsx", extensions: ["tsx"] },
    {
      ...shared,
      name: "JavaScript",
      grammar: "javascript",
      extensions: ["js", "jsx", "mjs", "cjs"],
      interpreters: ["node", "nodejs"],
    },
  ],
  semantics: async () => (await import("./semantics.js")).javascriptSemantics,
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?/, kind: "lock" },
    {
      files:
        /package\.json|(vitest|vite|jest|playwright|cypress|karma)[\w.-]*\.(config|conf|workspace)\.[\w.]+|\.mocharc\.\w+/,
      kind: "runner",
    },
    {
      files:
        /tsconfig[\w.-]*\.json|babel\.config\.\w+|\.babelrc|pnpm-workspace\.yaml|angular\.json|jest-e2e\.json|setupTests\.[jt]sx?/,
    },
  ],
  packages: async () => (await import("./own-packages.js")).ownPackages,
  importSettings: /(^|\/)([jt]sconfig[^/]*|package)\.json$/,
  routing: {
    modules: "exports",
    library: {
      "path.join": "joinPath",
      "path.posix.join": "joinPath",
      "Object.freeze": "identity",
      "Object.entries": "entries",
      "Object.keys": "keys",
      "Object.values": "values",
      "Deno.env.get": "setting",
    },
    environment: ["process.env", "import.meta.env", "Bun.env"],
    sign: /\.(get|post|put|patch|delete|all|route|use)(<.{0,200}>)?\(\s*["'`]\/|(app|[rR]outer|fastify)\.(get|post|put|patch|delete|route|use|register)\(/,
  },
  conventions: {
    isConstructor: ({ name }) => name === "constructor",
    implicitMethods: /^(\[.+\]|toString|toJSON|valueOf)$/,
    describingMethods: /^(toString|toJSON)$/,
    isCalledUnnamed: ({ name }) => name.startsWith("[Symbol."),
    isShape: ({ kind }) => kind === "interface" || kind === "type",
    entryPoints: /^default$/,
    defaultExport: "default",
    augmentation: /\bdeclare\s+(?:global|module\s*["'][^"'\n]*["']|namespace\s+[\w.]+)\s*\{/g,
    declarationFile: /\.d\.[cm]?ts$/,
    loadsExportsByPath: true,
    mocksIn,
    // TypeORM, Sequelize, MikroORM and class-transformer.
    fieldRenames:
      /@(?:\w*Column|Property|Expose)\(\s*(?:["'][^"']*["'],\s*)?\{[^}]*?\b(?:name|field|fieldName):\s*["']([^"']+)["']/g,
    assignedField: /^this\./,
    givenMembers: words("prototype constructor toString"),
    importSource: /"[^"]*"|'[^']*'/g,
  },
  tools: {
    pnpm: /^pnpm-(lock|workspace)\.yaml$/,
    Yarn: /^yarn\.lock$/,
    npm: /^package-lock\.json$/,
    Bun: /^bun\.lockb?$/,
    Deno: /^deno\.jsonc?$/,
    Turborepo: /^turbo\.json$/,
    Nx: /^nx\.json$/,
    Vite: /^vite\.config\./,
    "Next.js": /^next\.config\./,
    Vitest: /^vitest\.config\./,
    Jest: /^jest\.config\./,
    Playwright: /^playwright\.config\./,
  },
};
