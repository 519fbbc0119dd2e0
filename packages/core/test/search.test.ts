import { compoundTerms, inverseDocumentFrequency, queryTerms, termWeight, tokenize } from "@amk/core/search";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

describe("tokenize", () => {
  test.each([
    ["parseHTTPHeaders", "parse http header"],
    ["MAX_RETRY_COUNT", "max retry count"],
    ["listURLs", "list url"],
    ["utf8Decode", "utf 8 decode"],
    ["src/auth/log-in.ts", "src auth log in ts"],
    ["wrote the caches", "writing the cache"],
    ["the team's build", "the team build"],
    ["Größe Café naïve", "grosse cafe naive"],
    ["Cafe\u0301", "café"],
    ["ＦｕｌｌＷｉｄｔｈ", "full width"],
    ["получитьИмя", "получить имя"],
  ])("reads %s as %s", (text, plain) => {
    expect(tokenize(text)).toEqual(tokenize(plain));
    expect(tokenize(text)).toHaveLength(plain.split(" ").length);
  });

  test.each([
    ["C++17, c++ and C", "c++ 17 c++ and c"],
    ["C#, F# and C#12", "c# f# and c# 12"],
    ["pool.c#open abc++", "pool c open abc"],
    ["on v3.12.1. Or 12.", "on v 3 3.12 3.12.1 or 12"],
  ])("keeps the languages and versions in %s", (text, terms) => {
    expect(tokenize(text)).toEqual(terms.split(" "));
    expect(tokenize(`${text} 锁`)).toEqual([...terms.split(" "), "锁"]);
  });

  test("keeps the small words that are names in code", () => {
    expect(tokenize("isNotOn getAll")).toEqual(["is", "not", "on", "get", "all"]);
  });

  test.each([
    ["数据库连接超时了", "连接"],
    ["修复了锁的问题", "锁"],
    ["キャッシュを削除するAPI", "キャッシュ"],
    ["데이터베이스를 삭제", "데이터베이스"],
    ["ลบฐานข้อมูลแล้ว", "ข้อมูล"],
    ["डेटाबेस कनेक्शन", "कनेक्शन"],
  ])("finds a word inside %s", (text, word) => {
    expect(tokenize(word)).not.toEqual([]);
    expect(tokenize(text)).toEqual(expect.arrayContaining(tokenize(word)));
  });

  test("gives well-formed tokens without spaces, and the same for ASCII beside other scripts", () => {
    const property = fc.property(fc.string({ unit: "binary" }), fc.string(), (any, ascii) => {
      for (const token of tokenize(any)) expect(/^\S+$/.test(token) && token.isWellFormed()).toBe(true);
      expect(tokenize(`${ascii} é`)).toEqual([...tokenize(ascii), "e"]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test("compoundTerms joins each name of several words, however it is written", () => {
  expect(compoundTerms("GitHub runs max_retries on S3 URLs")).toEqual([
    ...tokenize("github maxretries"),
    "s3",
  ]);
});

describe("queryTerms", () => {
  test("drops stop words and repeats", () => {
    expect(queryTerms("Why didn't we cache the cached tokens?")).toEqual(tokenize("cache token"));
  });

  test("keeps stop words when there is nothing else", () => {
    expect(queryTerms("isAll")).toEqual(["is", "all"]);
  });
});

describe("BM25", () => {
  test("a rarer term tells more, and even the commonest tells something", () => {
    expect(inverseDocumentFrequency(100, 1)).toBeGreaterThan(inverseDocumentFrequency(100, 50));
    expect(inverseDocumentFrequency(100, 100)).toBeGreaterThan(0);
  });

  test("repeats level off, and length counts against a document", () => {
    expect(termWeight(1, 10, 10)).toBeCloseTo(1);
    expect(termWeight(1000, 10, 10)).toBeLessThan(2.2);
    expect(termWeight(1, 40, 10)).toBeLessThan(1);
    expect(termWeight(1, 40, 10, { b: 0 })).toBeCloseTo(1);
    expect(termWeight(0, 0, 0)).toBe(0);
  });
});
