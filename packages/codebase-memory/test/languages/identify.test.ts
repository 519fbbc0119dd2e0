import { expect, test } from "vitest";
import { project, repository, sources, symbolsOf } from "../support/project.js";

const languagesOf = async (memory, paths: string[]) =>
  (await memory.coverage({ paths })).items.map(({ status, detail }) =>
    status === "indexed" ? detail.split(",")[0] : status,
  );

test("a file without an extension is known by its first line or its name", async () => {
  const files = {
    "bin/www": '#!/usr/bin/env node\nconst { serve } = require("../app");\nserve();\n',
    "bin/manage": "#!/usr/bin/python3.12\r\ndef main(): ...\r\n",
    "bin/flags": "#!/usr/bin/env -S PYTHONUTF8=1 python -u\ndef main(): ...\n",
    Rakefile: "def build; end\n",
    "bin/report": "#!/usr/bin/awk -f\n{ print }\n",
    LICENSE: "def main(): ...\n",
  };
  const { memory } = await project({ ...files, "app.js": "exports.serve = () => {};\n" });

  const languages = ["JavaScript", "Python", "Python", "Ruby", "unsupported", "unsupported"];
  expect(await languagesOf(memory, Object.keys(files))).toEqual(languages);
  expect((await memory.coverage()).unsupported).toEqual({ "no extension": 2 });
  expect((await memory.callers("serve")).items).toMatchObject([{ path: "bin/www", line: 3 }]);
});

test("a script follows its first line when that changes", async () => {
  const { memory, write } = await repository({
    run: "#!/usr/bin/python\ndef old(): ...\n",
    notes: "hello\n",
  });
  const names = async () => (await memory.graph()).symbols.map(({ path, name }) => `${path}#${name}`);
  expect(await names()).toEqual(["run#old"]);

  write({ run: "#!/usr/bin/env node\nfunction fresh() { return 1; }\n" });
  expect((await memory.changed()).items.map(({ change, name }) => `${change} ${name}`).sort()).toEqual([
    "added fresh",
    "removed old",
  ]);
  write({ run: "hello\n", notes: "#!/usr/bin/ruby\ndef greet; end\n" });
  expect(await names()).toEqual(["notes#greet"]);
});

test("a header is Objective-C if it declares an interface, unless it also serves C", async () => {
  const files = sources({
    "Cart.h": `
      @interface Cart : NSObject
      - (int)total;
      @end`,
    "both.h": `
      int total(void);
      #ifdef __OBJC__
      @protocol Priced @end
      #endif`,
    "Cart.mm": `
      @implementation Cart
      using namespace shop::prices;
      - (void)update:(Props::Shared const &)props {
        for (auto item : static_cast<const Items &>(*props)) { [self add:[&]() { return item; }]; }
      }
      - (int)total { return 0; }
      @end`,
  });
  const { memory } = await project(files);

  expect(await languagesOf(memory, ["Cart.h"])).toEqual(["Objective-C"]);
  expect((await memory.file("both.h")).language).toBe("C/C++ header");
  const { items } = await memory.file("Cart.mm");
  expect(items.map(({ qualifiedName }) => qualifiedName)).toEqual(["Cart", "Cart.update:", "Cart.total"]);
});

test("a Haskell name keeps its prime, and tabs do no harm", async () => {
  const text = "module A (\n\tgo',\t-- strict\n\t(+++)) where\ngo' x\t= x\n(+++) a b = a\n";
  expect(await symbolsOf("A.hs", text)).toEqual(["function go'", "function +++"]);
});
