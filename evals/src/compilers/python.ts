import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as v from "valibot";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { installPackage } from "../support/npm-packages.js";

const PYRIGHT_VERSION = "1.1.414";

export const PositionSchema = v.object({ line: v.number(), character: v.number() });
const LocationsSchema = v.nullish(
  v.array(v.object({ uri: v.string(), range: v.object({ start: PositionSchema }) })),
  [],
);

export interface Target {
  file: string;
  position: v.InferOutput<typeof PositionSchema>;
}

/** Runs one of the scripts that list the names under a folder. */
export function runPythonScript(script: "list_calls.py" | "list_names.py", root: string): unknown {
  const path = fileURLToPath(new URL(`python/${script}`, import.meta.url));
  return JSON.parse(execute({ program: "python3", args: ["-B", path, root] }));
}

/** Asks Pyright's language server where each site of each file leads. `imports` are the packages that it may read. */
export function findDefinitions<Site extends Pick<Target, "position">>(
  root: string,
  imports: string[],
  sitesByFile: Record<string, Site[]>,
) {
  return withPyright(root, imports, async (pyright) => {
    const found: { file: string; site: Site; targets: Target[] }[] = [];
    for (const [file, sites] of Object.entries(sitesByFile)) {
      const textDocument = { uri: pathToFileURL(file).href };
      await pyright.sendNotification("textDocument/didOpen", {
        textDocument: { ...textDocument, languageId: "python", version: 1, text: readFileSync(file, "utf8") },
      });
      const answered = sites.map(async (site) => {
        const { position } = site;
        const reply = await pyright.sendRequest("textDocument/definition", { textDocument, position });
        return { file, site, targets: targetsIn(reply) };
      });
      found.push(...(await Promise.all(answered)));
      await pyright.sendNotification("textDocument/didClose", { textDocument });
    }
    return found;
  });
}

function targetsIn(reply: unknown): Target[] {
  const locations = v.parse(LocationsSchema, reply);
  return locations.map(({ uri, range }) => ({ file: fileURLToPath(uri), position: range.start }));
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
