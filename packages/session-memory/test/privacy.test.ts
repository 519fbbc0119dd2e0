import { chmodSync, symlinkSync, unlinkSync } from "node:fs";
import { skill } from "@amk/session-memory/skill";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { commands, open } from "./support.js";

afterEach(() => vi.unstubAllEnvs());

describe("<private>", () => {
  const stored = async (text: string) => (await (await open()).record({ session: "s", text })).text;

  const CODE = [
    "QScopedPointer<Private> d;",
    "QScopedPointer< Private > d;",
    "```cpp\nfoo<Private> d;\n```",
    "QScopedPointer <Private> d;",
    "I would use QScopedPointer<Private> here",
    "std::unique_ptr<Private> const d_ptr;",
    "std::make_unique<Private>(this)",
    "static_cast<Private *>(data)",
    "QList<Private const &> all",
    "let key: PKey<Private> = load();",
    "fn load() -> Key<Private> {",
    "Result<Rsa<Private>, Error>",
    "Rsa<Private> holds both halves",
    "Rsa<Private> is slow to make",
    "Handle<Private> wraps the descriptor",
    "It returns a Signer<Private> for later",
    "Use Pair<Private> here, and Pair<Public> there",
    "Vec::<Private>::new()",
    "Collections.<Private>emptyList()",
    "Wrap it in Box<Private>.",
    "class Store<Private extends Base> {",
    "Vec<private> fields;",
    "`Handle<Private>` is opaque",
    "<Private />",
    '<Private path="/me" />',
    "#include <private>",
    "template <Private T>",
    "var<private> count: u32;",
    'log(password: "<private>")',
    "fn check(token: Token<Private>) {",
    "useState<Private>(null)",
  ];
  test.each(CODE)("%s is code", async (code) => {
    expect(await stored(`${code}\nand the rest`)).toBe(`${code}\nand the rest`);
  });

  test.each([
    "my pin is <private>hunter2",
    "my pin is<private>hunter2",
    "pin<private> hunter2;",
    "Note<Private> hunter2 is my pin",
    "Address<Private> is hunter2",
    "Password<Private> contains hunter2",
    "Note<private> contains hunter2",
    "Done.<Private>hunter2",
    "DB_PASSWORD<Private> hunter2",
    "apiKey<Private>hunter2",
    "db_host<private> hunter2;",
    "Password<Private> hunter2;",
    "by the way<Private>, hunter2",
    'pin: "<private>hunter2"',
    "use this template <private>hunter2",
    "On GitHub <Private> hunter2 is my pin",
    "<Private> hunter2",
    "MySQL<private> hunter2; rest",
    "< private >hunter2</ private >",
    "<PRIVATE >hunter2",
    '<private reason="health">hunter2',
    "<private />hunter2",
    "```\nPIN=<private>hunter2\n```",
    "`PIN=<private>hunter2`",
    "MyBank<Private> hunter2;</private>",
    "<private>a Box<Private> b; </private> hunter2 </private>",
  ])("%j hides what follows", async (text) => {
    expect(await stored(text)).not.toContain("hunter2");
  });

  test("code and real tags in any order keep the first and hide the second", async () => {
    const memory = await open();
    const code = fc.constantFrom(...CODE);
    const part = fc.oneof(
      code.map((text) => [text, text]),
      code.map((text) => [`<private>hunter2 ${text}\n</private>`, "[private]"]),
    );
    const property = fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 6 }), async (parts) => {
      const side = (index: number) => parts.map((each) => each[index]).join("\n");
      expect((await memory.record({ session: "s", text: side(0) })).text).toBe(side(1));
    });
    await fc.assert(property, { seed: 16 });
  });
});

describe("a mistake in a privacy switch", () => {
  async function captures(root: string) {
    const kit = commands(root);
    await kit.hook({ type: "prompt", session: "s", text: "Move the walrus to Oslo" });
    await kit.hook({ type: "turn-end", session: "s", text: "The walrus has been moved." });
    const [check] = await skill.diagnose({ root });
    return { check, kit };
  }
  async function expectStopped(project, why: string, status = "FAIL") {
    const { check } = await captures(project.root);
    expect(check).toMatchObject({ status, detail: expect.stringContaining(why) });
    if (project.mend) project.mend();
    vi.unstubAllEnvs();
    expect((await (await open({ root: project.root })).stats()).entries).toBe(0);
  }
  test.each([
    '{"skills":{"session":false}}',
    '{"skills":{"session":{"enabled":false}}}',
    '{"memory":{"enabled":false}}',
    '{"hooks":{"disabled":true}}',
  ])("%s stops capture", async (text) => {
    await expectStopped(withSettings(text), "which amk ignores");
  });
  function withSettings(text: string, name = "amk.json") {
    const project = scratchFolder({ [`.agent/${name}`]: text });
    return { ...project, mend: () => project.remove(`.agent/${name}`) };
  }

  test.each([
    ['{"capture": false}', '"capture"'],
    ['{"captrue": "off"}', '"captrue"'],
    ['{"record": false}', '"record"'],
    ['{"disableCapture": true, "session": {}}', '"disableCapture"'],
    ['{"session.capture": false}', '"session.capture"'],
    ['{"sesion": {"capture": false}}', '"sesion"'],
    ['{"Session": {}}', '"Session"'],
    ['{"session-memory": {"enabled": false}}', '"session-memory"'],
    ['{"hooks": {"capture": false}}', '"hooks.capture"'],
    ['{"amk": {"session": {"capture": false}}}', '"amk.session.capture"'],
    ['{"session": {"capture": false}, "session": {"maxTurns": 9}}', '"session" twice'],
    ['{"session": {"capture": false, "capture": true}}', '"session.capture" twice'],
    ["", "is empty"],
    ["null", "is empty"],
    ['{"session": null}', "must be an object"],
    ['{"session": false}', "must be an object"],
    ['{"session": {"capture": "false"}}', "true or false"],
    ['{"session": {"Capture": false}}', '"Capture"'],
    ['{"session": {"capture": false}', "not valid JSON"],
  ])("%s stops capture", (text, why) => expectStopped(withSettings(text), why));

  test.each(["amk.jsonc", "amk.json.txt", "amk.yaml"])("settings in %s stop capture", (name) =>
    expectStopped(withSettings('{"session": {"capture": false}}', name), name),
  );

  test.skipIf(process.platform === "win32")("settings that cannot be read stop capture", async () => {
    const linked = withSettings("");
    linked.mend();
    symlinkSync("elsewhere.json", linked.path(".agent/amk.json"));
    await expectStopped(
      { ...linked, mend: () => unlinkSync(linked.path(".agent/amk.json")) },
      "cannot be used",
    );

    if (process.getuid() === 0) return;
    const closed = withSettings("{}");
    chmodSync(closed.path(".agent"), 0);
    await expectStopped({ ...closed, mend: () => chmodSync(closed.path(".agent"), 0o700) }, "cannot be used");
  });

  test.each([
    ["AMK_SESSION_CAPTURE", "disabled", "WARN"],
    ["AMK_SESSION_CAPTURE", '"0"', "WARN"],
    ["AMK_SESSION_CAPTURE", "n", "WARN"],
    ["AMK_CAPTURE", "0", "FAIL"],
    ["AMK_SESSION_CAPTRUE", "false", "FAIL"],
    ["AMK_NO_CAPTURE", "1", "FAIL"],
    ["AMK_SESSION_MEMORY", "off", "FAIL"],
    ["AMK_DISABLE_SESSION_MEMORY", "1", "FAIL"],
    ["AGENT_MEMORY_KIT_DISABLE_SESSION", "true", "FAIL"],
  ])("%s=%s stops capture", async (name, value, status) => {
    vi.stubEnv(name, value);
    await expectStopped(scratchFolder(), name, status);
  });

  test.each(["session_memory", "SessionMemory", "capture"])("a policy's %s stops capture", async (key) => {
    const project = scratchFolder({ "policy.json": JSON.stringify({ [key]: false }) });
    vi.stubEnv("AGENT_MEMORY_KIT_ORG_POLICY", project.path("policy.json"));
    await expectStopped(project, key, "SKIP");
  });

  test("leaves commands working, but not a prune by caps that may be the wrong ones", async () => {
    const { kit } = await captures(withSettings('{"sessions": {"maxAgeDays": 3650}}').root);
    expect((await kit.run("remember", { text: "Oslo" })).ok).toBe(true);
    await expect(kit.run("session prune", {})).rejects.toMatchObject({ code: "invalid_settings" });
  });

  test("is not seen in other skills' settings or in other variables", async () => {
    vi.stubEnv("AMK_SESSION_ID", "7f3a");
    vi.stubEnv("AMK_SESSION_CAPTURE", " TRUE ");
    const settings = { $schema: "x", version: 1, notes: { research: false }, screenshots: { capture: true } };
    const { check, kit } = await captures(withSettings(JSON.stringify(settings)).root);
    expect(check.status).toBe("PASS");
    expect((await kit.run("session stats", {})).data.entries).toBe(2);
  });

  test("an override that is undefined leaves the project's switch alone", async () => {
    const { root } = withSettings('{"session": {"capture": false}}');
    const memory = await open({ root, settings: { capture: undefined } });
    await memory.handle({ type: "prompt", session: "s", text: "Move the walrus to Oslo" });
    expect((await memory.stats()).entries).toBe(0);
  });
});
