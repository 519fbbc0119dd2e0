import { expect, test } from "vitest";
import { isFromRegistry } from "../src/install/npm/origin.js";

const MIRROR = "https://packages.example/npm";
const pinner = { name: "tool", version: "1.0.0", resolved: `${MIRROR}/tool/-/tool-1.0.0.tgz` };

test.each([
  [`${MIRROR}/@acme/words/-/words-1.0.0.tgz`, true],
  [`${MIRROR}/@acme%2fwords/-/@acme/words-1.0.0.tgz`, true],
  [`${MIRROR}/@acme/words/1.0.0/0a1b2c`, true],
  ["https://registry.npmjs.org/@acme/words/-/words-1.0.0.tgz", true],
  [undefined, true],
  [`${MIRROR}/@acme/words/-/words-1.1.0.tgz`, false],
  [`${MIRROR}/denied/-/denied-1.0.0.tgz`, false],
  [`${MIRROR}/denied/-/denied-1.0.0.tgz?/@acme/words/-/words-1.0.0.tgz`, false],
  [`${MIRROR}/@acme/words/../../denied/-/denied-1.0.0.tgz`, false],
  ["https://packages.example/unreviewed/@acme/words/-/words-1.0.0.tgz", false],
  ["https://other.example/npm/@acme/words/-/words-1.0.0.tgz", false],
  ["file:../words", false],
])("a shrinkwrap may take @acme/words@1.0.0 from %s: %s", (resolved, expected) => {
  expect(isFromRegistry({ name: "@acme/words", version: "1.0.0", resolved }, pinner)).toBe(expected);
});

test.each([`${MIRROR}/denied/-/denied-1.0.0.tgz`, "npm:denied@1.0.0", "latest"])(
  "a shrinkwrap may not give %s as a version",
  (version) => expect(isFromRegistry({ name: "words", version }, pinner)).toBe(false),
);
