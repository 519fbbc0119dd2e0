import { describe, expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition, nested ones included", async () => {
  const text = `
    export const LIMIT = 3;
    export const double = (n: number) => n * 2;
    export function pick(a: string): string;
    export function pick(a: unknown) { function inner() {} return a; }
    export interface Shape { area(): number }
    export type Id = string;
    export enum Colour { Red }
    export namespace Tools { export function grind() {} }
    export default class Circle implements Shape {
      static unit() {}
      area() { return 1; }
      grow = () => {};
    }`;
  expect(await symbolsOf("shapes.ts", text)).toEqual([
    "constant LIMIT",
    "function double",
    "function pick",
    "function pick.inner",
    "interface Shape",
    "method Shape.area",
    "type Id",
    "enum Colour",
    "constant Colour.Red",
    "namespace Tools",
    "function Tools.grind",
    "class Circle",
    "method Circle.unit",
    "method Circle.area",
    "method Circle.grow",
  ]);
});

describe("imports", () => {
  test("follows names, aliases, namespaces and barrels, and passes over a decoy", () =>
    expectCalls({
      "lib/parse.ts": `export function parse() {}\nexport default function main() {}`,
      "lib/print.ts": `export function print() {}`,
      "lib/index.ts": `
        export { parse as read, default } from "./parse.js";
        export * from "./print";
        export * as printing from "./print";
        export * from "./index";`,
      "decoy.ts": `export function parse() {}\nexport function print() {}`,
      "app.ts": `
        import run, { read as load, print, printing } from "./lib";
        import * as lib from "./lib/index.js";
        run(); // → lib/parse.ts#main
        load(); // → lib/parse.ts#parse
        print(); // → lib/print.ts#print
        printing.print(); // → lib/print.ts#print
        lib.read(); // → lib/parse.ts#parse
        const { parse } = await import("./lib/parse.js");
        parse(); // → lib/parse.ts#parse`,
    }));

  test("never links a package's function, or a global, to the one local namesake", async () => {
    const memory = await expectCalls({
      "package.json": `{ "dependencies": { "lodash": "4" } }`,
      "local.ts": `export function debounce() {}\nexport function setTimeout() {}`,
      "app.ts": `
        import { debounce } from "lodash";
        debounce();
        setTimeout();`,
    });
    expect(await memory.callers("debounce")).toMatchObject({ total: 0, possible: { total: 0 } });
  });

  test("follows tsconfig paths through extends, comments and a BOM", () =>
    expectCalls({
      "tsconfig.base.json": `\uFEFF{ // shared\n "compilerOptions": { "baseUrl": ".", "paths": { "@/*": ["src/*"], } } }`,
      "tsconfig.json": `{ "extends": "./tsconfig.base.json" }`,
      "src/db/query.ts": `export function query() {}`,
      "src/app.ts": `
        import { query } from "@/db/query";
        import * as fromBase from "src/db/query";
        query(); // → src/db/query.ts#query
        fromBase.query(); // → src/db/query.ts#query`,
    }));

  test("follows workspace packages from their built entries back to source", () =>
    expectCalls({
      "packages/ui/package.json": JSON.stringify({
        name: "@acme/ui",
        exports: { ".": { import: "./dist/index.js" }, "./forms/*": "./src/forms/*.ts" },
      }),
      "packages/ui/src/index.ts": `export function render() {}`,
      "packages/ui/src/forms/input.ts": `export function input() {}`,
      "packages/ui/test/ui.test.ts": `
        import { render } from "../dist/index.js";
        render(); // → packages/ui/src/index.ts#render`,
      "packages/app/package.json": JSON.stringify({ name: "app", imports: { "#log": "./log.ts" } }),
      "packages/app/log.ts": `export function log() {}`,
      "packages/app/main.ts": `
        import { render } from "@acme/ui";
        import { input } from "@acme/ui/forms/input";
        import { log } from "#log";
        render(); // → packages/ui/src/index.ts#render
        input(); // → packages/ui/src/forms/input.ts#input
        log(); // → packages/app/log.ts#log`,
    }));

  test("follows CommonJS, also from TypeScript", () =>
    expectCalls({
      "whole.js": `module.exports = function whole() {};`,
      "parts.js": `function one() {}\nmodule.exports = { one, two() {} };`,
      "added.cjs": `exports.three = function () {};`,
      "old.js": `
        function Queue() {}
        Queue.prototype.push = function () {};
        module.exports = Queue;`,
      "app.js": `
        const whole = require("./whole");
        const { one, two: second } = require("./parts");
        const Queue = require("./old");
        whole(); // → whole.js#whole
        one(); // → parts.js#one
        second(); // → parts.js#two
        require("./added.cjs").three(); // → added.cjs#three
        new Queue().push(); // → old.js#Queue, old.js#Queue.push`,
      "typed.ts": `
        import { one } from "./parts.js";
        one(); // → parts.js#one`,
    }));
});

describe("receivers", () => {
  test("follows this, super, fields, annotations and inheritance", () =>
    expectCalls({
      "store.ts": `
        class Base {
          save() {}
          close() {}
          chain() { return this; }
        }
        export class Store extends Base {
          static open(): Store { return new Store(); } // → Store
          save() {
            super.save(); // → Base.save
            this.close(); // → Base.close
          }
        }
        class Decoy { save() {} close() {} }`,
      "service.ts": `
        import { Store } from "./store";
        class Service {
          spare = Store.open(); // → store.ts#Store.open
          constructor(private store: Store) {}
          run(other?: Store | null) {
            this.store.save(); // → store.ts#Store.save
            this.spare.close(); // → store.ts#Base.close
            other?.chain().save(); // → store.ts#Base.chain, store.ts#Store.save
          }
        }`,
    }));

  test("follows values through promises, collections, generics, callbacks and narrowing", () =>
    expectCalls({
      "app.ts": `
        class User { greet() {} }
        class Robot { greet() {} }
        interface Box<T> { take(): T }
        declare function load(): Promise<User[]>;
        declare function same<T>(value: T): T;

        async function run(byId: Map<string, Robot>, box: Box<User>, who: unknown) {
          const users = await load(); // → load
          for (const user of users) user.greet(); // → User.greet
          users.forEach((user) => user.greet()); // → User.greet
          byId.get("a")!.greet(); // → Robot.greet
          box.take().greet(); // → Box.take, User.greet
          same(users[0]).greet(); // → same, User.greet
          if (who instanceof Robot) who.greet(); // → Robot.greet
          (who as User).greet(); // → User.greet
        }`,
    }));

  test("lets a parameter or a local hide a function of the same name", () =>
    expectCalls({
      "app.js": `
        function done() {}
        function withParameter(done) { done(); }
        function withLocal() {
          { const done = () => {}; done(); } // → withLocal.done
          done(); // → done
        }`,
    }));
});

test("counts a JSX element as a call of its component", () =>
  expectCalls({
    "button.tsx": `export const Button = () => <button />;\nexport function button() {}`,
    "page.jsx": `
      import { Button, button } from "./button";
      export const page = <Button />; // → button.tsx#Button
      export const plain = <button />;`,
  }));

test("reads valid TypeScript that the grammar lacks", () =>
  expectCalls({
    "types.ts": `
      export type * from "./other";
      export interface Source<in out A, out E = never> { pull(): A }
      interface Curried {
        <A>(a: A): A
        <A, B>(a: A, b: B): B
        in: string
      }
      declare const source: Source<number>;
      source.pull(); // → Source.pull`,
    "other.ts": `export type Other = 1;`,
  }));

test("finishes on values that are built from one another many times over", async () => {
  const steps = Array.from({ length: 60 }, (_, n) => `const v${n + 1} = flag ? v${n} : [v${n}, v${n}][0];`);
  await expectCalls({
    "chain.ts": `function end() {}\nfunction run(flag) {\nconst v0 = end;\n${steps.join("\n")}\nv60.name;\nend(); // → end\n}`,
  });
});
