import { test } from "vitest";
import { expectCalls } from "../support/project.js";

test("a framework's types are found by any import of it, and never replace the project's own names", () =>
  expectCalls({
    "till.ts": `export class Till { reset() {} }`,
    "hooks.ts": `export { useRef as useBox } from "react";`,
    "page.ts": `
      import Default, * as All from "react";
      import { useMemo as remember } from "preact/hooks";
      import { useRef } from "other";
      import { useBox } from "./hooks";
      import type { Till } from "./till";
      export function page(till: Till) {
        Default.useRef(till).current.reset(); // → till.ts#Till.reset
        All.useRef(till).current.reset(); // → till.ts#Till.reset
        React.useRef(till).current.reset(); // → till.ts#Till.reset
        remember(() => till).reset(); // → till.ts#Till.reset
        useBox(till).current.reset(); // → till.ts#Till.reset
        ref(till).value.reset(); // → till.ts#Till.reset
        useRef(till).current.reset();
        reactive(till).reset(); // → globals.d.ts#reactive
      }`,
    "globals.d.ts": `declare function reactive(value: unknown): unknown;`,
  }));
