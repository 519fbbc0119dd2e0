import { redact } from "@amk/core/redact";
import { expect, test } from "vitest";
import { generateSamples, isLeaked } from "../src/redaction/secrets.js";

test("part of a secret is a leak", () => {
  const sample = { kind: "", text: "key=abcdefghij", secret: "abcdefghij" };
  expect([isLeaked(sample, "key=[REDACTED]efghij"), isLeaked(sample, "key=[REDACTED]")]).toEqual([
    true,
    false,
  ]);
});

test("no generated token, private key or URL password survives redaction", () => {
  const samples = generateSamples(500).filter(({ kind }) => /Token|Private|URL/.test(kind));
  expect(samples).toHaveLength(1_500);
  expect(samples.filter((sample) => isLeaked(sample, redact(sample.text)))).toEqual([]);
});
