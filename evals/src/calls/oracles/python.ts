import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as v from "valibot";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node.js";
import type { Corpus } from "../../corpora/catalog.js";
import { withScratchFolder } from "../../support/cache.js";
import { execute } from "../../support/execute.js";
import { installPackage } from "../../support/npm-packages.js";
import type { Verdict } from "../answers.js";

const PYRIGHT_VERSION = "1.1.414";
const LIST_CALLS = fileURLToPath(new URL("list_calls.py", import.meta.url));

const PositionSchema = v.object({ line: v.number(), character: v.number() });
const CallsSchema = v.record(v.string(), v.array(v.object({ name: v.string(), position: PositionSchema })));
const LocationsSchema = v.nullish(
  v.array(v.object({ uri: v.string(), range: v.object({ start: PositionSchema }) })),
  [],
);

interface Target {
  file: string;
  position: v.InferOutput<typeof PositionSchema>;
}

/** Asks Pyright's language server where each named call leads. */
export async function askPyright(root: string, { imports = [] }: Corpus): Promise<Verdict[]> {
  const calls = v.parse(CallsSchema, JSON.parse(execute({ program: "python3", args: [LIST_CALLS, root] })));

  return withPyright(root, imports, async (pyright) => {
    const verdicts: Verdict[] = [];
    for (const [file, sites] of Object.entries(calls)) {
      const textDocument = { uri: pathToFileURL(file).href };
      await pyright.sendNotification("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: "python", version: 1, text: readFileSync(file, "utf8") },
      });
      const judged = sites.map(async ({ name, position }) => {
        const reply = await pyright.sendRequest("textDocument/definition", { textDocument, position });
        return judge(root, { file, name }, targetsIn(reply));
      });
      verdicts.push(...(await Promise.all(judged)));
      await pyright.sendNotification("textDocument/didClose", { textDocument });
    }
    return verdicts;
  });
}

function targetsIn(reply: unknown): Target[] {
  const locations = v.parse(LocationsSchema, reply);
  return locations.map(({ uri, range }) => ({ file: fileURLToPath(uri), position: range.start }));
}

function judge(root: string, call: { file: string; name: string }, targets: Target[]): Verdict {
  const local = targets.filter(({ file }) => file.startsWith(root + sep));
  const definitions = local.flatMap((target) => {
    const name = definedName(target);
    return name ? { name, file: target.file } : [];
  });
  if (definitions[0]) {
    const files = definitions.map(({ file }) => file);
    return { kind: "resolved", file: call.file, name: definitions[0].name, files };
  }
  const leavesCorpus = targets.length > 0 && local.length === 0;
  return { kind: leavesCorpus ? "external" : "unknown", ...call };
}

/** The name at a target, when a `def` or `class` introduces it. */
function definedName({ file, position }: Target): string | undefined {
  const line = readFileSync(file, "utf8").split("\n")[position.line] ?? "";
  const [, keyword, name] = /^(\s*(?:async\s+def|def|class)\s+)(\w+)/.exec(line) ?? [];
  return keyword?.length === position.character ? name : undefined;
}

async function withPyright<Result>(
  root: string,
  imports: string[],
  work: (pyright: MessageConnection) => Promise<Result>,
): Promise<Result> {
  const entry = join(await installPackage("pyright", PYRIGHT_VERSION), "pyright", "langserver.index.js");

  return withScratchFolder(async (scratch) => {
    const env = isolatedPython(scratch, imports);
    const server = spawn(process.execPath, [entry, "--stdio"], { env, stdio: ["pipe", "pipe", "inherit"] });
    const pyright = createMessageConnection(server.stdout, server.stdin);
    // Fails the requests that are waiting, should the server die.
    pyright.onClose(() => pyright.dispose());
    pyright.onRequest(() => null);
    pyright.listen();
    try {
      const rootUri = pathToFileURL(root).href;
      await pyright.sendRequest("initialize", {
        processId: process.pid,
        rootUri,
        workspaceFolders: [{ uri: rootUri, name: "corpus" }],
        capabilities: {},
      });
      await pyright.sendNotification("initialized", {});
      return await work(pyright);
    } finally {
      server.kill();
    }
  });
}

/** Pyright follows imports into whatever is installed, so it gets a Python with only the pinned packages. */
function isolatedPython(folder: string, packages: string[]): NodeJS.ProcessEnv {
  const python = (...args: string[]) => execute({ program: "python3", args });
  const environment = join(folder, "environment");
  const libraries = join(folder, "libraries");
  python("-m", "venv", "--without-pip", environment);
  if (packages.length > 0) {
    python("-m", "pip", "install", "--no-deps", "--only-binary=:all:", "--target", libraries, ...packages);
  }
  const PATH = [join(environment, "bin"), process.env.PATH].join(delimiter);
  return { ...process.env, PATH, PYTHONPATH: libraries };
}
