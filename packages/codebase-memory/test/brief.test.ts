import { openCodebaseMemory } from "@amk/codebase-memory";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

test("a brief puts what a task names before what it only describes, with callers and tests", async () => {
  const { root } = scratchFolder({
    "shop/text.py": "def wrap(text):\n    return text\n",
    "shop/gifts.py": "def wrap(gift):\n    return gift\n",
    "shop/lines.py": "def long_lines_crash():\n    pass\n",
    "shop/misc.py": "def unrelated():\n    pass\n",
    "shop/mail.py": "from shop.text import wrap\n\ndef send():\n    wrap('a')\n",
    "tests/test_text.py": "import shop.text\n",
    "tests/test_mail.py": "from shop.text import wrap\n\ndef test_body():\n    wrap('a')\n",
  });
  const memory = await openCodebaseMemory({ root });
  onTestFinished(() => memory.close());

  const items = await memory.brief("Long lines crash text.wrap().");
  expect(items[0]).toMatchObject({
    place: "shop/text.py:1",
    details: ["used by: shop/mail.py:4 send", "tests: tests/test_mail.py:4"],
  });
  expect(items[1]?.place).toBe("shop/lines.py:1");
  expect((await memory.brief("Tidy misc.py"))[0]?.place).toBe("shop/misc.py:1");
  expect(await memory.brief("?!")).toEqual([]);
});
