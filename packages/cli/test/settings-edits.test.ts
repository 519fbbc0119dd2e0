import { parseJsonc } from "@amk/core/text";
import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { reviseOwnFile } from "../src/edits/own-file.js";
import { reviseSharedFile } from "../src/edits/shared-file.js";

const HOOK = { kind: "hook", at: ["hooks", "Stop"], value: { hooks: [{ command: "ours", timeout: 10 }] } };
const SERVER = { kind: "member", at: ["mcpServers", "amk"], value: { command: "node" } };
const VERSION = { kind: "default", at: ["version"], value: 1 };
const TABLE = { kind: "table", at: ["mcp_servers", "amk"], text: '[mcp_servers.amk]\ncommand = "node"\n' };
const BLOCK = { kind: "block", name: "contract", comments: "html", body: "Rules." };

/** Installs, lets the user edit, and uninstalls with a receipt that has been to disk. */
function undone(original: string | undefined, additions: object[], edit = (text: string) => text) {
  const { text, record } = reviseSharedFile(original, additions);
  return reviseSharedFile(edit(text), [], JSON.parse(JSON.stringify(record)));
}

describe("JSON", () => {
  test("is edited in place, in the file's own style", () => {
    const before = '{\r\n\t"url": "https://example.com//a", // mine\r\n\t"list": [1,2],\r\n}\r\n';
    expect(reviseSharedFile(before, [SERVER]).text).toBe(
      '{\r\n\t"url": "https://example.com//a", // mine\r\n\t"list": [1,2],\r\n' +
        '\t"mcpServers": {\r\n\t\t"amk": {\r\n\t\t\t"command": "node"\r\n\t\t}\r\n\t},\r\n}\r\n',
    );
  });

  test("however it is spelt, gains the entries once, keeps the rest, and is put back byte for byte", () => {
    const gap = fc.constantFrom("", " ", "\n", "\r\n", "\n\t", " /* a, b */ ", " // c }\n");
    const around = (open: string, close: string, items: fc.Arbitrary<string[]>) =>
      fc.tuple(items, gap, gap, gap, fc.boolean()).map(([list, first, between, last, hasComma]) => {
        return open + first + list.join(`,${between}`) + (hasComma && list.length ? "," : "") + last + close;
      });
    const keyed = (key: string, value: fc.Arbitrary<string>) => value.map((text) => `"${key}": ${text}`);
    const some = (...members: fc.Arbitrary<string>[]) =>
      fc.tuple(...members).chain((all) => fc.shuffledSubarray(all));
    const theirs = fc.constant('{"hooks":[{"command":"amk is mentioned"}]}');
    const hooks = around("{", "}", some(keyed("Stop", around("[", "]", fc.array(theirs, { maxLength: 2 })))));
    const servers = around("{", "}", some(fc.constant('"db": {"env": {"KEY": "private-value"}}')));
    const object = around(
      "{",
      "}",
      some(keyed("hooks", hooks), keyed("mcpServers", servers), fc.constant('"é": 1')),
    );
    const file = fc
      .tuple(fc.constantFrom("", "\ufeff"), gap, fc.oneof(object, gap), gap)
      .map((parts) => parts.join(""));

    const property = fc.property(file, (original) => {
      const additions = [VERSION, HOOK, SERVER];
      const { text, record } = reviseSharedFile(original, additions);
      const before = parseJsonc(original) ?? {};
      expect(parseJsonc(text)).toEqual({
        ...before,
        version: 1,
        hooks: { Stop: [...(before.hooks?.Stop ?? []), HOOK.value] },
        mcpServers: { ...before.mcpServers, amk: SERVER.value },
      });
      expect(text.match(/a, b|\/\/ c/g)).toEqual(original.match(/a, b|\/\/ c/g));
      expect(JSON.stringify(record)).not.toContain("private-value");
      expect(reviseSharedFile(text, additions, record)).toMatchObject({ text, record });
      expect(undone(original, additions).text).toBe(original);

      const fewer = reviseSharedFile(text, [SERVER], record);
      expect(reviseSharedFile(fewer.text, [], fewer.record).text).toBe(original);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  test("an upgrade replaces amk's entry and no other", () => {
    const old = { ...HOOK, value: { hooks: [{ command: "older" }] } };
    const first = reviseSharedFile('{"hooks":{"Stop":[{"command":"theirs"}]}}', [old]);
    const { text } = reviseSharedFile(first.text, [HOOK], first.record);
    expect(JSON.parse(text).hooks.Stop).toEqual([{ command: "theirs" }, HOOK.value]);
  });

  test("a handler that the user put in amk's group stays, with the version that it needs", () => {
    const edit = (text: string) => text.replace(/"hooks": \[/, '$& {"command": "theirs"},');
    expect(JSON.parse(undone(undefined, [VERSION, HOOK], edit).text)).toEqual({
      version: 1,
      hooks: { Stop: [{ hooks: [{ command: "theirs" }] }] },
    });
  });

  test("a hook whose timeout the user changed is not added again", () => {
    const { text, record } = reviseSharedFile(undefined, [HOOK]);
    const edited = text.replace("10", "30");
    expect(reviseSharedFile(edited, [HOOK], record).text).toBe(edited);
  });

  test("a server that amk did not write, or that the user changed, is theirs", () => {
    const own = '{"mcpServers":{"amk":{"command":"mine"}}}';
    expect(reviseSharedFile(own, [SERVER])).toEqual({ text: own, theirs: ["mcpServers.amk"] });
    expect(undone("{}", [SERVER], (text) => text.replace("node", "mine"))).toMatchObject({
      text: expect.stringContaining("mine"),
      theirs: ["mcpServers.amk"],
    });
  });

  test("of two equal keys, the one that hosts read is edited", () => {
    const { text } = reviseSharedFile('{"hooks": {}, "hooks": {}}', [HOOK]);
    expect(JSON.parse(text).hooks.Stop).toEqual([HOOK.value]);
  });

  test.each([
    ['{"a": 1,\n"hooks": {', "Line 2 is not valid JSON"],
    ["[]", "Its top level is not an object"],
    ['{"hooks": null}', '"hooks" is not an object'],
    ['{"hooks": {"Stop": {}}}', '"hooks.Stop" is not a list'],
  ])("%j is refused", (text, reason) => expect(() => reviseSharedFile(text, [HOOK])).toThrow(reason));
});

describe("TOML", () => {
  test.each(["", "# mine\r\nmodel = 'a' # why\r\n", "\ufeff[mcp_servers.db]\ncommand = 'x'"])(
    "%j gains a table, and is put back",
    (original) => {
      const { text } = reviseSharedFile(original, [TABLE]);
      expect(text.startsWith(original)).toBe(true);
      expect(parse(text.replace("\ufeff", "")).mcp_servers.amk).toEqual({ command: "node" });
      expect(undone(original, [TABLE]).text).toBe(original);
    },
  );

  test("a table added below amk's stays, and a key added to amk's is not handed to another table", () => {
    expect(undone("a = 1\n", [TABLE], (text) => `${text}\n[b]\nc = 2\n`).text).toBe("a = 1\n\n[b]\nc = 2\n");
    expect(undone("a = 1\n", [TABLE], (text) => `${text}enabled = false\n`).theirs).toEqual([
      "mcp_servers.amk",
    ]);
  });

  test.each([
    ["a = 1\nb = [", "Line 2 is not valid TOML"],
    ["mcp_servers = { db = { command = 'x' } }\n", "cannot be added to"],
  ])("%j is refused", (text, reason) => expect(() => reviseSharedFile(text, [TABLE])).toThrow(reason));
});

describe("Markdown", () => {
  test.each([undefined, "", "No last line break", "a\r\n\r\n\r\n", "\ufeff"])(
    "%j is put back",
    (original) => {
      expect(undone(original, [BLOCK]).text).toBe(original);
    },
  );

  test("what the user wrote later stays, even in a file that amk made", () => {
    expect(undone("a\n", [BLOCK], (text) => `Top.\n${text}\nEnd.\n`).text).toBe("Top.\na\n\nEnd.\n");
    expect(undone(undefined, [BLOCK], (text) => `${text}\nMine.\n`).text).toBe("Mine.\n");
  });

  test("a pointer that the user has already is not added", () => {
    const pointer = { ...BLOCK, body: "@AGENTS.md", unless: /@AGENTS\.md/ };
    expect(reviseSharedFile("@AGENTS.md\n", [pointer])).toEqual({ text: "@AGENTS.md\n", theirs: [] });
  });
});

test("a file of amk's own is updated in the line endings of its checkout, unless it was edited", () => {
  const { record } = reviseOwnFile(undefined, { content: "a\n" });
  expect(String(reviseOwnFile(Buffer.from("a\r\n"), { content: "b\n" }, record).bytes)).toBe("b\r\n");
  for (const wanted of [{ content: "b\n" }, undefined])
    expect(reviseOwnFile(Buffer.from("mine"), wanted, record)).toMatchObject({
      bytes: Buffer.from("mine"),
      isTheirs: true,
    });
});
