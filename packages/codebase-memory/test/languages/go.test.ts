import { expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition", async () => {
  const text = `
    package shapes
    const Limit = 3
    var registry = map[string]int{}
    type ID string
    type Shape interface { Area() float64 }
    type Circle struct { radius float64 }
    func (c *Circle) Area() float64 { return 0 }
    func New() *Circle { return nil }`;
  expect(await symbolsOf("shapes.go", text)).toEqual([
    "constant Limit",
    "variable registry",
    "type ID",
    "interface Shape",
    "method Shape.Area",
    "struct Circle",
    "property Circle.radius",
    "method Circle.Area",
    "function New",
  ]);
});

test("follows packages through go.mod, aliases and nested modules, and passes over a decoy", () =>
  expectCalls({
    "go.mod": `module example.com/app`,
    "store/open.go": `package store\nfunc Open() { prepare() } // → store/prepare.go#prepare`,
    "store/prepare.go": `package store\nfunc prepare() {}`,
    "go-yaml/yaml.go": `package config\nfunc Load() {}`,
    "tools/go.mod": `module example.com/tools/v2`,
    "tools/lint.go": `package tools\nfunc Lint() {}`,
    "decoy/decoy.go": `package decoy\nfunc Open() {}\nfunc Println() {}`,
    "main.go": `
      package main
      import (
        "fmt"
        "example.com/app/go-yaml"
        "example.com/app/store"
        db "example.com/app/store"
        "example.com/tools/v2"
      )
      func main() {
        store.Open() // → store/open.go#Open
        db.Open() // → store/open.go#Open
        config.Load() // → go-yaml/yaml.go#Load
        tools.Lint() // → tools/lint.go#Lint
        fmt.Println()
      }`,
  }));

test("follows receivers through embedding, results, ranges, generics and type switches", () =>
  expectCalls({
    "app.go": `
      package app
      type Closer interface { Close() }
      type File struct{}
      func (f *File) Close() {}
      type Log struct { *File; next Closer }
      type List[T any] struct { items []T }
      func (l List[E]) First() E { return l.items[0] }
      type Size int
      func open() (*Log, error) { return nil, nil }

      func run(files map[string]*File, list List[File], value any) {
        log, _ := open() // → open
        defer log.Close() // → File.Close
        log.next.Close() // → Closer.Close
        for _, file := range files { file.Close() } // → File.Close
        list.First().Close() // → List.First, File.Close
        switch v := value.(type) {
        case Closer:
          v.Close() // → Closer.Close
        }
        _ = Size(1)
      }`,
  }));

test("keeps each platform's files together, and offers the other definitions as possible", async () => {
  const memory = await expectCalls({
    "pid_linux.go": `package sys\nfunc pid() {}`,
    "pid_windows.go": `package sys\nfunc pid() {}`,
    "service.go": `//go:build windows\n\npackage sys\nfunc serve() { pid() } // → pid_windows.go#pid`,
    "all.go": `package sys\nfunc all() { pid() } // → pid_linux.go#pid`,
  });
  const { possible } = await memory.callers("pid_windows.go#pid");
  expect(possible.items).toMatchObject([{ path: "all.go", reason: "platform" }]);
});
