import { expect, test } from "vitest";
import { expectCalls, project } from "../support/project.js";

const till = `export class Till { reset() {} }`;

test("Angular, RxJS and Nest give what they are asked for", () =>
  expectCalls({
    "till.ts": till,
    "page.ts": `
      import * as core from "@angular/core";
      import { InjectionToken, Injector, QueryList, computed, forwardRef, inject, input, signal, viewChild } from "@angular/core";
      import { toSignal } from "@angular/core/rxjs-interop";
      import { TestBed, ComponentFixture } from "@angular/core/testing";
      import { HttpClient } from "@angular/common/http";
      import { BehaviorSubject, firstValueFrom } from "rxjs";
      import { Till } from "./till";
      const TILL = new InjectionToken<Till>("till");
      export class Page {
        #till = inject(Till);
        http = inject(HttpClient);
        async run(all: QueryList<Till>, fixture: ComponentFixture<Till>, last: BehaviorSubject<Till>) {
          this.#till.reset(); // → till.ts#Till.reset
          core.inject(TILL).reset(); // → till.ts#Till.reset
          inject<Till>(unknownToken).reset(); // → till.ts#Till.reset
          inject(forwardRef(() => Till)).reset(); // → till.ts#Till.reset
          inject(Injector).get(TILL).reset(); // → till.ts#Till.reset
          signal<Till | null>(null)()?.reset(); // → till.ts#Till.reset
          computed(() => this.#till)().reset(); // → till.ts#Till.reset
          input.required<Till>()().reset(); // → till.ts#Till.reset
          viewChild.required(Till)().reset(); // → till.ts#Till.reset
          all.forEach((each) => each.reset()); // → till.ts#Till.reset
          TestBed.inject(Till).reset(); // → till.ts#Till.reset
          TestBed.createComponent(Till).componentInstance.reset(); // → till.ts#Till.reset
          fixture.componentInstance.reset(); // → till.ts#Till.reset
          fixture.reset();
          this.http.get<Till>("/").subscribe((each) => each.reset()); // → till.ts#Till.reset
          last.subscribe({ next: (each) => each.reset() }); // → till.ts#Till.reset
          last.pipe(other).subscribe((each) => each.reset());
          toSignal(last)().reset(); // → till.ts#Till.reset
          (await firstValueFrom(last)).reset(); // → till.ts#Till.reset
        }
      }`,
    "till.spec.ts": `
      import { ModuleRef } from "@nestjs/core";
      import { Test } from "@nestjs/testing";
      import { Till } from "./till";
      export async function run(modules: ModuleRef, mocked: jest.Mocked<Till>) {
        const module = await Test.createTestingModule({}).overrideProvider("a").useValue(1).compile();
        module.get(Till).reset(); // → till.ts#Till.reset
        module.get<Till>("TILL").reset(); // → till.ts#Till.reset
        (await modules.resolve(Till)).reset(); // → till.ts#Till.reset
        mocked.reset(); // → till.ts#Till.reset
      }`,
  }));

test("hooks, context and helpers pass values along", () =>
  expectCalls({
    "till.ts": till,
    "react.tsx": `
      import { createContext, use, useContext, useState } from "react";
      import { renderHook } from "@testing-library/react";
      import _, { first } from "lodash";
      import { Till } from "./till";
      const Tills = createContext<Till | null>(null);
      function usePair() {
        const open = () => {};
        return [1, open] as const;
      }
      export function Page(till: Till, all: Till[]) {
        useContext(Tills)!.reset(); // → till.ts#Till.reset
        use(Tills)!.reset(); // → till.ts#Till.reset
        useState(() => till)[0].reset(); // → till.ts#Till.reset
        renderHook(() => till).result.current.reset(); // → till.ts#Till.reset
        first(all)!.reset(); // → till.ts#Till.reset
        _.sortBy(all, "id")[0].reset(); // → till.ts#Till.reset
        const [, show] = usePair(); // → usePair
        show(); // → usePair.open
      }`,
    "context.jsx": `
      import { createContext, useContext } from "react";
      const Session = createContext(null);
      export function Provider() {
        const leave = () => {};
        return <Session.Provider value={{ leave }} />;
      }
      export function Menu() {
        const { leave } = useContext(Session);
        leave(); // → Provider.leave
      }`,
    "vue.ts": `
      import { computed, inject, reactive, ref, toValue, unref, watch, type InjectionKey } from "vue";
      import { createSharedComposable } from "@vueuse/core";
      import { Till } from "./till";
      const KEY: InjectionKey<Till> = Symbol();
      export function setup(till: Till) {
        inject(KEY)!.reset(); // → till.ts#Till.reset
        inject<Till>("till")!.reset(); // → till.ts#Till.reset
        inject("till", till).reset(); // → till.ts#Till.reset
        reactive({ held: ref(till) }).held.reset(); // → till.ts#Till.reset
        computed({ get: () => till }).value.reset(); // → till.ts#Till.reset
        unref(ref(till)).reset(); // → till.ts#Till.reset
        toValue(() => till).reset(); // → till.ts#Till.reset
        watch(ref(till), (each) => each.reset()); // → till.ts#Till.reset
        createSharedComposable(() => till)().reset(); // → till.ts#Till.reset
        useState<Till>("till").value.reset(); // → till.ts#Till.reset
      }`,
  }));

test("the actions of a store are called through selectors, hooks and destructuring", async () => {
  const memory = await expectCalls({
    "stores.ts": `
      import { create } from "zustand";
      import { persist } from "zustand/middleware";
      import { defineStore } from "pinia";
      import { configureStore, createSlice } from "@reduxjs/toolkit";
      export const useBag = create((set) => ({ add: () => set({}) }));
      interface Box { fill: () => void }
      export const useBox = create<Box>()(persist((set) => ({ fill: () => set({}) }), {}));
      export const useUser = defineStore("user", { actions: { leave() {} } });
      export const useCart = defineStore("cart", () => { function empty() {} return { empty }; });
      export class Till { reset() {} }
      declare const initialState: { till: Till };
      export const slice = createSlice({ initialState, reducers: { bump(state) {}, drop: (state) => state } });
      export const { bump: raise } = slice.actions;
      export const store = configureStore({ reducer: { shop: slice.reducer } });`,
    "page.ts": `
      import { useSelector } from "react-redux";
      import { useShallow } from "zustand/react/shallow";
      import { raise, slice, store, useBag, useBox, useCart, useUser } from "./stores";
      export function page() {
        useBag.getState().add(); // → stores.ts#useBag.add
        const put = useBag((state) => state.add); // → stores.ts#useBag
        put(); // → stores.ts#useBag.add
        const fill = useBox((state) => state.fill); // → stores.ts#useBox
        fill(); // → stores.ts#Box.fill
        const { add } = useBag(useShallow((state) => ({ add: state.add }))); // → stores.ts#useBag
        add(); // → stores.ts#useBag.add
        useUser().leave(); // → stores.ts#useUser, stores.ts#useUser.leave
        const { empty } = useCart(); // → stores.ts#useCart
        empty(); // → stores.ts#useCart.empty
        raise(); // → stores.ts#raise, stores.ts#slice.bump
        slice.actions.drop(); // → stores.ts#slice.drop
        useSelector((state: ReturnType<typeof store.getState>) => state.shop.till).reset(); // → stores.ts#Till.reset
      }`,
  });
  expect(JSON.stringify(await memory.callers("useBox.fill"))).toContain("page.ts");
});

test("a function is called under another name", () =>
  expectCalls({
    "shop.ts": `
      export class Till { reset() {} }
      declare const till: Till;
      function pay() {}
      type Job = () => void;
      const bound = till.reset.bind(till);
      const cast = pay as Job;
      export const { reset } = till;
      let changing = pay;
      export function run() {
        bound(); // → bound, Till.reset
        cast(); // → cast, pay
        reset(); // → reset, Till.reset
        changing(); // → changing
        const local = pay as unknown as Job;
        local(); // → pay
        const tied = pay.bind(null);
        tied(); // → pay
        (pay as Job)(); // → pay
      }`,
  }));

test("a component that is loaded lazily is rendered, and a route uses the one that it loads", async () => {
  const memory = await expectCalls({
    "Chart.tsx": `export default function SalesChart() {} export function Legend() {}`,
    "Card.tsx": `import { memo } from "react"; function Card() {} export default memo(Card);`,
    "Page.tsx": `
      import React from "react";
      import dynamic from "next/dynamic";
      import Card from "./Card";
      const Plain = React.lazy(() => import("./Chart"));
      const Named = React.lazy(() => import("./Chart").then(({ Legend }) => ({ default: Legend })));
      const Next = dynamic(() => import("./Chart").then((module) => module.Legend), { ssr: false });
      export const Page = () => [
        <Plain />, // → Plain, Chart.tsx#SalesChart
        <Named />, // → Named, Chart.tsx#Legend
        <Next />, // → Next, Chart.tsx#Legend
        <Card />, // → Card.tsx#default, Card.tsx#Card
      ];`,
    "Tag.vue": `<template><b /></template>`,
    "Shelf.vue": `
      <script setup>
      import { defineAsyncComponent } from "vue";
      const Late = defineAsyncComponent(() => import("./Tag.vue"));
      </script>
      <template>
        <Late /> → Late, Tag.vue#Tag
        <component :is="Late" /> → Late, Tag.vue#Tag
      </template>`,
    "About.vue": `<template><b /></template>`,
    "admin.ts": `export class AdminPage {}`,
    "routes.ts": `
      export const routes = [
        { path: "/about", component: () => import("./About.vue") },
        { path: "admin", loadComponent: () => import("./admin").then((m) => m.AdminPage) },
      ];`,
  });
  for (const page of ["About", "AdminPage"])
    expect(JSON.stringify(await memory.impact(page))).toContain("routes.ts");
});

test("a Zustand store without a type sees its own state", () =>
  expectCalls({
    "store.js": `
      import { create } from "zustand";
      import { devtools, persist } from "zustand/middleware";
      export const useA = create((set, get) => ({
        add() {},
        twice() { get().add(); }, // → useA.add
        later() { set((state) => state.add()); }, // → useA.add
      }));
      export const useB = create(devtools(persist((set) => ({
        add: () => {},
        later: () => set((state) => state.add()), // → useB.add
      }), { name: "b" })));`,
    "slice.js": `
      export const fish = (set, get) => ({
        add() {},
        twice() { get().add(); }, // → fish.add
      });`,
  }));

test("what is registered under another name is possibly used by that name", async () => {
  const { memory } = await project({
    "main.js": `import Button from "./Button.vue"; import { createApp, defineAsyncComponent } from "vue";
      import * as tools from "./tools.js";
      const app = createApp({});
      app.component("fancy-thing", Button).component("Slow", defineAsyncComponent(() => import("./Chart.vue")));
      app.config.globalProperties.$money = tools.format;`,
    "plugin.js": `import { track, write, warn } from "./tools.js";
      export default defineNuxtPlugin((app) => {
        app.provide("log", write);
        return { provide: { track, alarm: warn, greet() {} } };
      });`,
    "tools.js": ["format", "track", "write", "warn", "other"]
      .map((name) => `export function ${name}() {}`)
      .join("\n"),
    "Button.vue": "<template><b /></template>",
    "Chart.vue": "<template><b /></template>",
    "Page.vue": `<template><FancyThing />
      <slow />
      {{ $money(1) }}
      {{ $log() }}
      {{ useNuxtApp().$track() }}
      {{ $alarm() }}
      {{ $greet() }}
      <Renamed /></template>
      <script>import Card from "./Card.vue"; export default { components: { Renamed: Card } };</script>`,
    "Card.vue": "<template><b /></template>",
  });
  const lines = [];
  for (const name of ["Button", "Chart", "format", "write", "track", "warn", "greet", "Card", "other"]) {
    const { possible } = await memory.uses(name);
    lines.push(possible.items.filter(({ path }) => path === "Page.vue").map(({ line }) => line));
  }
  expect(lines).toEqual([[1], [2], [3], [4], [5], [6], [7], [8], []]);
});

test("a class that is provided in place of another is possibly used where that is", async () => {
  const { memory } = await project({
    "app.ts": `import { inject } from "@angular/core";
      class Mail { send() {} }
      class Fake { constructor() {} send() {} }
      class Other { send() {} }
      export const providers = [{ provide: Mail, useClass: Fake }];
      inject(Mail).send();`,
  });
  expect((await memory.uses("Fake.send")).possible.items).toMatchObject([{ line: 6, through: "Mail.send" }]);
  expect((await memory.uses("Other.send")).lowerBound).toBe(false);
  expect((await memory.uses("Fake.constructor")).lowerBound).toBe(true);
});

test("a tag of one lower-case word renders a component, unless it is an element", () =>
  expectCalls({
    "Navbar.vue": "<template><b /></template>",
    "Header.vue": "<template><b /></template>",
    "Page.vue": `
      <script setup>import Navbar from "./Navbar.vue"; import Header from "./Header.vue";</script>
      <template><header></header>
        <navbar></navbar> → Navbar.vue#Navbar
      </template>`,
  }));

test("the uses of what a pattern imports are a lower bound", async () => {
  const { memory } = await project({
    "src/main.ts": `import.meta.glob("./parts/*.ts"); import.meta.glob<Part>(["@/more/**", "!**/skip.ts"]);`,
    "src/parts/a.ts": "export function install() {}",
    "src/more/deep/b.ts": "export function attach() {}",
    "src/c.ts": "export function idle() {}",
  });
  for (const name of ["install", "attach", "idle"])
    expect((await memory.uses(name)).lowerBound).toBe(name !== "idle");
});
