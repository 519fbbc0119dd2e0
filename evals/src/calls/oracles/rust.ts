import { spawn } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node.js";
import { git } from "../../corpora/fetch.js";
import { withScratchFolder } from "../../support/cache.js";
import { execute } from "../../support/execute.js";
import type { Verdict } from "../answers.js";

const PositionSchema = v.object({ line: v.number(), character: v.number() });
const LocationsSchema = v.nullish(
  v.array(v.object({ uri: v.string(), range: v.object({ start: PositionSchema }) })),
  [],
);
const StatusSchema = v.object({ health: v.string(), quiescent: v.boolean(), message: v.nullish(v.string()) });

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|\br(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const CALL = /(?<!\bfn\s+|[\w$])([a-z_]\w*)(?:::<[^;{}]*?>)?\(/g;

/** Asks rust-analyzer where each named call leads, with the crate's default features on. */
export function askRustAnalyzer(corpusRoot: string): Promise<Verdict[]> {
  const paths = git(corpusRoot, "ls-files", "-z", "*.rs").split("\0").filter(Boolean);

  return withRustAnalyzer(corpusRoot, async (server, root) => {
    const verdicts: Verdict[] = [];
    for (const path of paths) {
      const textDocument = { uri: pathToFileURL(join(root, path)).href };
      for (const { name, position } of callsIn(readFileSync(join(root, path), "utf8"))) {
        const reply = await server.sendRequest("textDocument/definition", { textDocument, position });
        const [target] = v.parse(LocationsSchema, reply);
        const call = { file: join(corpusRoot, path), name };
        const file = target && fileURLToPath(target.uri);

        if (!target || !file) verdicts.push({ kind: "unknown", ...call });
        else if (!file.startsWith(root + sep)) verdicts.push({ kind: "external", ...call });
        else verdicts.push(judge(call, join(corpusRoot, relative(root, file)), target.range.start));
      }
    }
    return verdicts;
  });
}

function callsIn(source: string) {
  const code = source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/[^\n]/g, " "));
  return code.split("\n").flatMap((text, line) =>
    [...text.matchAll(CALL)].map(({ 1: name = "", index }) => ({
      name,
      position: { line, character: index },
    })),
  );
}

function judge(
  call: { file: string; name: string },
  file: string,
  { line, character }: v.InferOutput<typeof PositionSchema>,
): Verdict {
  const text = readFileSync(file, "utf8").split("\n")[line] ?? "";
  const [before, name = ""] = [text.slice(0, character), /^(?:r#)?(\w*)/.exec(text.slice(character))?.[1]];
  if (before.includes("derive(")) return { kind: "external", ...call };
  if (!/\bfn\s+$/.test(before)) return { kind: "unknown", ...call };

  // As a convenience, "go to definition" passes through these of the standard library to what they call.
  const isShortcut = name !== call.name && ["from", "try_from", "from_str", "fmt"].includes(name);
  return isShortcut ? { kind: "external", ...call } : { kind: "resolved", ...call, name, files: [file] };
}

/** Cargo writes into the crate, so the server gets a copy. */
function withRustAnalyzer<Result>(
  corpusRoot: string,
  work: (server: MessageConnection, root: string) => Promise<Result>,
): Promise<Result> {
  console.error(execute({ program: "rust-analyzer", args: ["--version"] }).trim());

  return withScratchFolder(async (scratch) => {
    const root = join(scratch, "crate");
    cpSync(corpusRoot, root, { recursive: true });
    const env = { ...process.env, CARGO_TARGET_DIR: join(scratch, "target") };
    const child = spawn("rust-analyzer", { cwd: root, env, stdio: ["pipe", "pipe", "inherit"] });
    const server = createMessageConnection(child.stdout, child.stdin);
    server.onRequest(() => null);

    const loaded = new Promise<v.InferOutput<typeof StatusSchema>>((resolve) => {
      server.onNotification("experimental/serverStatus", (notice) => {
        const status = v.parse(StatusSchema, notice);
        if (status.quiescent) resolve(status);
      });
      server.onClose(() => {
        resolve({ health: "error", quiescent: true, message: "It stopped." });
        server.dispose();
      });
    });
    // Nothing is compiled, so no code of the crate or its dependencies runs.
    const off = { enable: false };
    server.listen();
    try {
      await server.sendRequest("initialize", {
        processId: process.pid,
        rootUri: pathToFileURL(root).href,
        capabilities: { experimental: { serverStatusNotification: true } },
        initializationOptions: {
          checkOnSave: false,
          cachePriming: off,
          cargo: { buildScripts: off },
          procMacro: off,
        },
      });
      await server.sendNotification("initialized", {});
      const { health, message } = await loaded;
      if (health !== "ok") {
        throw new AmkError("oracle_failed", `rust-analyzer could not load the crate: ${message}`, {
          hint: "It needs cargo and the rust-src component.",
        });
      }
      return await work(server, root);
    } finally {
      child.kill();
    }
  });
}
