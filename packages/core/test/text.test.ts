import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { decodeText, parseJsonc, readProjectText, readText } from "@amk/core/text";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

const code = (error: string) => expect.objectContaining({ code: error });

describe("decodeText", () => {
  test("any text reads the same in UTF-8 and UTF-16, with a byte order mark and with CRLF", () => {
    const line = fc.string({ unit: "grapheme" }).filter((text) => !/[\0\r\n\ufeff]/.test(text));
    const property = fc.property(fc.array(line), fc.constantFrom("\n", "\r\n", "\r"), (lines, ending) => {
      const saved = lines.join(ending);
      const utf16 = () => Buffer.from(`\ufeff${saved}`, "utf16le");
      for (const bytes of [Buffer.from(saved), Buffer.from(`\ufeff${saved}`), utf16(), utf16().swap16()]) {
        expect(decodeText(bytes)).toBe(lines.join("\n"));
      }
    });
    fc.assert(property, { seed: 24 });
  });

  const source = (comment: string) =>
    `import { thing } from "./the-other-module";\n// ${comment}\nexport class Greeter {\n  greet(name) {}\n}\n`;

  test.each([
    ["Shift-JIS", "表示", "955c8ea6"],
    ["Shift-JIS", "ユーザーに挨拶する", "8386815b8355815b82c988a58e4182b782e9"],
    ["Shift-JIS", "名前を表示する機能", "96bc914f82f0955c8ea682b782e98b40945c"],
    ["EUC-JP", "これはコメントです", "a4b3a4eca4cfa5b3a5e1a5f3a5c8a4c7a4b9"],
    ["GBK", "显示用户的名字", "cfd4cabed3c3bba7b5c4c3fbd7d6"],
    ["EUC-KR", "이름을 표시합니다", "c0ccb8a7c0bb20c7a5bdc3c7d5b4cfb4d9"],
    [
      "Windows-1251",
      "Возвращает имя пользователя, если оно есть",
      "c2eee7e2f0e0f9e0e5f220e8ecff20efeeebfce7eee2e0f2e5ebff2c20e5f1ebe820eeedee20e5f1f2fc",
    ],
    ["Latin-1", "café", "636166e9"],
    ["Latin-1", "Größe prüfen", "4772f6df65207072fc66656e"],
    ["Latin-1", "© José Muñoz, à côté", "a9204a6f73e9204d75f16f7a2c20e02063f474e9"],
    ["Latin-1", "a informação", "6120696e666f726d61e7e36f"],
    ["Windows-1252", "5 € – “quoted”", "3520802096209371756f74656494"],
  ])("%s in a comment: %s", (_, comment, hex) => {
    const bytes = Buffer.from(source(Buffer.from(hex, "hex").toString("latin1")), "latin1");
    expect(decodeText(bytes)).toBe(source(comment));
  });

  test("U+FFFD in UTF-8 is text like any other", () => {
    expect(decodeText(Buffer.from("é = '\ufffd'"))).toBe("é = '\ufffd'");
  });

  test("a byte order mark is believed, though a later byte is broken", () => {
    expect(decodeText(Buffer.concat([Buffer.from("\ufeffé"), Buffer.of(0xff)]))).toBe("é\ufffd");
  });

  test("bytes with a NUL are binary, even when they start like UTF-16", () => {
    expect(decodeText(Buffer.of(0x89, 0x50, 0, 1))).toBeUndefined();
    expect(decodeText(Buffer.of(0xff, 0xfe, 0, 0, 0x61, 0, 0, 0))).toBeUndefined();
  });

  test("any bytes give well-formed text or nothing", () => {
    const property = fc.property(fc.uint8Array({ min: 1, maxLength: 40 }), (bytes) => {
      expect(decodeText(bytes)?.isWellFormed()).not.toBe(false);
    });
    fc.assert(property, { seed: 24 });
  });
});

describe("readText", () => {
  test("says why a file cannot be read", () => {
    const folder = scratchFolder({ big: "12345", binary: Buffer.of(0), "folder/a": "" });
    execFileSync("mkfifo", [folder.path("pipe")]);

    expect(readText(folder.path("big"), { maxBytes: 5 })).toBe("12345");
    expect(() => readText(folder.path("big"), { maxBytes: 4 })).toThrow(code("file_too_large"));
    expect(() => readText(folder.path("binary"))).toThrow(code("file_binary"));
    for (const name of ["gone", "folder", "pipe"]) {
      expect(() => readText(folder.path(name))).toThrow(code("file_unreadable"));
    }
  });

  test("a project path neither climbs out nor passes through a link", () => {
    const folder = scratchFolder({ "outside/a": "private", "project/src/a": "ours" });
    const root = folder.path("project");
    symlinkSync("../outside", folder.path("project/linked"));
    symlinkSync("../outside/a", folder.path("project/a"));

    expect(readProjectText(root, "src/../src/a")).toBe("ours");
    for (const path of ["a", "linked/a", "gone/../linked/a"]) {
      expect(() => readProjectText(root, path)).toThrow(code("link_refused"));
    }
    expect(() => readProjectText(root, "src/../../outside/a")).toThrow(code("outside_root"));
  });
});

describe("parseJsonc", () => {
  test("takes comments, trailing commas, a byte order mark and blank text", () => {
    expect(parseJsonc('\ufeff{ // why\n "url": "http://a/*b*/", }')).toEqual({ url: "http://a/*b*/" });
    expect(parseJsonc(" // nothing\n")).toBeUndefined();
  });

  test("names the broken line", () => {
    expect(() => parseJsonc('{\n "a": 1\n "b": 2 }')).toThrow("Line 3 is not valid JSON");
    expect(() => parseJsonc('{ "a": [1,')).toThrow(code("invalid_json"));
  });
});
