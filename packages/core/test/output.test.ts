import {
  clip,
  counted,
  estimateTokens,
  listed,
  oneLine,
  page,
  printable,
  renderPage,
} from "@amk/core/output";
import fc from "fast-check";
import { expect, test } from "vitest";

const anyText = fc.string({ unit: "binary", maxLength: 60 });
const symbols = Array.from({ length: 10_000 }, (_, index) => `symbol${index}`);

test("a page gives the true total, and how to go on or narrow", () => {
  const request = { limit: 2, offset: 5 };
  expect(renderPage(page(symbols, request), String, { ...request, narrow: "narrow with --kind" })).toEqual([
    "symbol5",
    "symbol6",
    "… 9993 more of 10000: continue with --offset 7, or narrow with --kind",
  ]);
  expect(renderPage(page(["a"]), String)).toEqual(["a"]);
  expect(renderPage(page([]), String)).toEqual([]);
  expect(renderPage(page(["a"], { offset: 3 }), String, { offset: 3 })).toEqual([
    "… nothing at --offset 3: the list has 1 row",
  ]);
});

test("bytes are capped when rows are not", () => {
  expect(Buffer.byteLength(renderPage(page(symbols), String).join("\n"))).toBeLessThan(8_100);
});

test("following the offsets shows every row once, within the byte limit", () => {
  const property = fc.property(fc.array(anyText), fc.integer({ min: 30, max: 200 }), (texts, maxBytes) => {
    const items = texts.map((text, index) => `${index}:${text}`);
    const seen: number[] = [];
    for (let offset = 0; offset < items.length;) {
      const rows = renderPage(page(items, { offset }), String, { offset, maxBytes });
      const footer = rows.at(-1)?.startsWith("…") ? rows.pop() : undefined;
      expect(Buffer.byteLength(rows.join("\n"))).toBeLessThanOrEqual(maxBytes);
      seen.push(...rows.map((row) => parseInt(row)));
      offset = footer ? Number(footer.split(" ").at(-1)) : items.length;
    }
    expect(seen).toEqual([...items.keys()]);
  });
  fc.assert(property, { seed: 36 });
});

test("clipped text fits and stays well-formed", () => {
  expect(clip("ab😀cd", 4)).toBe("ab…");
  const property = fc.property(anyText, fc.nat(20), (text, length) => {
    const clipped = clip(text, length);
    return clipped.length <= length && clipped.isWellFormed() && (text.length > length || clipped === text);
  });
  fc.assert(property, { seed: 36 });
});

test("printable text cannot drive a terminal or disguise itself", () => {
  expect(printable("\u001b[2J\u009b\u202e\ud800\r")).toBe("\ufffd[2J\ufffd\ufffd\ufffd\ufffd");
  expect(printable("é\t日本 👩‍💻\r\nnext\n")).toBe("é\t日本 👩‍💻\nnext\n");
  expect(oneLine(" a\r\n\tb ")).toBe("a b");
});

test("counts are grouped and agree with their noun", () => {
  expect([counted(0, "file"), counted(1, "file"), counted(1_234_567, "class", "classes")]).toEqual([
    "0 files",
    "1 file",
    "1,234,567 classes",
  ]);
});

test("token estimates run above four characters a token on paths and other scripts", () => {
  expect(estimateTokens("")).toBe(0);
  for (const text of ["src/a/b_c.ts:120 getURL(x)", "名前を表示する"]) {
    expect(estimateTokens(text)).toBeGreaterThan(text.length / 3);
  }
});

test.each([{ limit: -1 }, { limit: 1.5 }, { limit: NaN }, { offset: -2 }])("a page refuses %o", (request) => {
  expect(() => page(symbols, request)).toThrow(expect.objectContaining({ code: "invalid_input" }));
});

test("a list of names says how many it leaves out", () => {
  expect(listed(["a", "b"], 2)).toBe("a, b");
  expect(listed(["a", "b", "c"], 2)).toBe("a, b and 1 more");
  expect(listed(["a"], 5, 1_201)).toBe("a and 1,200 more");
});
