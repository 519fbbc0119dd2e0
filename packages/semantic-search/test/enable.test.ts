import { readdirSync } from "node:fs";
import { join } from "node:path";
import { composeSkills } from "@amk/core";
import { openTools } from "@amk/core/tools";
import { openSemanticSearch } from "@amk/semantic-search";
import { skill } from "@amk/semantic-search/skill";
import { afterEach, expect, test, vi } from "vitest";
import { checkout, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { hub, SWITCHED_ON } from "./support.js";

const TOKENIZER_BYTES = 711_661;

afterEach(() => vi.unstubAllEnvs());

function commands(home: string, endpoint: string) {
  vi.stubEnv("AMK_HOME", home);
  vi.stubEnv("HF_ENDPOINT", endpoint);
  return composeSkills({ root: scratchFolder().root, skills: [skill] });
}

test("without approval, enable shows what it would download and from where, and does nothing", async () => {
  const [home, { endpoint, requests }] = [scratchFolder(), await hub(() => {})];
  const kit = commands(home.root, `${endpoint}/mirror/`);
  const { text, awaitsApproval } = await kit.run("semantic enable", {});

  expect(awaitsApproval).toBe(true);
  expect(text).toContain(`${endpoint}/mirror/Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model_quantized.onnx`);
  expect(text).toMatch(/23\.0 MB, SHA-256 [\da-f]{64}/);
  expect(await kit.run("semantic status", {})).toMatchObject({ ok: true, data: { enabled: false } });
  await expect(kit.run("semantic index", {})).rejects.toMatchObject({ code: "semantic_search_disabled" });
  expect([requests, readdirSync(home.root)]).toEqual([[], []]);
});

test.each([
  ["a missing file", "download_failed", (response) => response.writeHead(404).end()],
  ["other bytes", "model_damaged", (response) => response.end(Buffer.alloc(TOKENIZER_BYTES))],
  ["no end", "model_damaged", (response) => response.write(Buffer.alloc(2 * TOKENIZER_BYTES))],
  ["a broken connection", "download_failed", (response) => response.write("{", () => response.destroy())],
])("a download that meets %s keeps nothing, and leaves it off", async (_, code, answer) => {
  const [home, { endpoint }] = [scratchFolder(), await hub((_request, response) => answer(response))];
  const search = await openSemanticSearch({ home: home.root, endpoint });
  await expect(search.enable({ approved: true })).rejects.toMatchObject({
    code,
    hint: expect.stringContaining("--from"),
  });
  expect(await search.embedder()).toBeUndefined();
  expect(readdirSync(home.root)).toEqual([]);
});

test("a hub that is down, or is no address, is named as the cause", async () => {
  const { endpoint, close } = await hub(() => {});
  await close();
  const enable = async (address: string) =>
    (await openSemanticSearch({ home: scratchFolder().root, endpoint: address })).enable({ approved: true });

  await expect(enable(endpoint)).rejects.toThrow(/ECONNREFUSED/);
  for (const address of ["mirror", "file:///models", endpoint.replace("//", "//me:secret@")])
    await expect(enable(address)).rejects.toMatchObject({ code: "invalid_input" });
});

test("a folder that lacks the model, or holds another, is refused", async () => {
  const [home, from] = [scratchFolder(), scratchFolder()];
  const search = await openSemanticSearch({ home: home.root });
  await expect(search.enable({ from: from.root })).rejects.toMatchObject({ code: "model_missing" });
  from.write({ "tokenizer.json": Buffer.alloc(TOKENIZER_BYTES) });
  await expect(search.enable({ from: from.root })).rejects.toMatchObject({ code: "model_damaged" });
  await expect(search.enable({ from: from.path("tokenizer.json") })).rejects.toMatchObject({
    code: "model_missing",
  });
  expect(readdirSync(home.root)).toEqual([]);
});

test("a damaged model fails status and the doctor, and is never downloaded again unasked", async () => {
  const home = scratchFolder({ ...SWITCHED_ON, "semantic/model/tokenizer.json": "{}" });
  const { endpoint, requests } = await hub(() => {});
  const kit = commands(home.root, endpoint);

  expect(await kit.run("semantic status", {})).toMatchObject({ ok: false, data: { modelState: "damaged" } });
  expect(await skill.diagnose({ root: "." })).toMatchObject([{ status: "FAIL" }]);
  const embedder = await (await openSemanticSearch()).embedder();
  await expect(embedder.embed(["text"])).rejects.toMatchObject({ code: "model_damaged" });
  expect(requests).toEqual([]);
});

test("disable keeps the model and the vectors, unless it purges them", async () => {
  const home = scratchFolder({ ...SWITCHED_ON, "semantic/model/tokenizer.json": "{}" });
  const erase = vi.fn();
  const search = await openSemanticSearch({ home: home.root, vectors: async () => [{ erase }] });

  await search.disable();
  expect(await search.embedder()).toBeUndefined();
  expect([readdirSync(home.path("semantic")), erase.mock.calls]).toEqual([["model"], []]);
  await search.disable({ purge: true });
  expect([readdirSync(home.root), erase.mock.calls]).toEqual([[], [[]]]);
});

test("outside a project nothing is indexed, and yet a purge reaches the personal notes' vectors", async () => {
  vi.stubEnv("AMK_HOME", scratchFolder(SWITCHED_ON).root);
  const erase = vi.fn();
  const notes = { ...skill, operations: [], open: async () => ({}), vectors: async () => ({ erase }) };
  const kit = composeSkills({ root: scratchFolder().root, skills: [skill, notes] });

  expect((await kit.run("semantic index", {})).data).toEqual({ items: [], total: 0 });
  await kit.run("semantic disable", { purge: true });
  expect(erase).toHaveBeenCalledOnce();
});

test("while it is off, no search loads this package or any code for vectors", { tags: "slow" }, async () => {
  const { root } = scratchRepository();
  const home = scratchFolder();
  const options = {
    entry: join(checkout, "packages/cli/dist/amk.js"),
    env: { AMK_HOME: home.root, NODE_DEBUG: "esm" },
  };
  const loadedBy = async (line: string) => {
    const { status, stderr } = await runAmk(root, line.split(" "), options);
    expect(status).toBe(0);
    return ["semantic-search/dist/skill.js", "core/dist/vectors.js"].filter((file) => stderr.includes(file));
  };

  for (const line of ["recall photo", "notes search photo", "find photo"])
    expect(await loadedBy(line)).toEqual([]);
  home.write(SWITCHED_ON);
  expect(await loadedBy("recall photo")).toHaveLength(2);
});

test("a model pays no tokens for it, and can be given nothing but its status", async () => {
  const served = async (options = {}) =>
    (await openTools({ root: ".", skills: [skill], ...options })).tools.map(({ name }) => name);
  expect(await served()).toEqual([]);
  expect(await served({ tools: ["all"] })).toEqual(["semantic_status"]);
  // It names the user's home.
  expect(await served({ tools: ["all"], shared: true })).toEqual([]);
});
