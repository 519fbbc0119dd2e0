import { expect, test } from "vitest";
import { project } from "./project.js";

test("a pull request's description holds no terminal escape and no HTML", async () => {
  const { text, write } = await project({ "a.js": "" });
  write({ "a.js": "// TODO: \x1b[31mred <b>\n" });
  const description = await text("recap record", {
    title: "Return Result<T>",
    summary: "It \x1b[2Jreturns Result<T>, not `Option<T>`. <!-- hidden\n\n```\nVec<T>",
    verified: ["<details> \x1b]0;title\x07ran"],
    assumption: ["</ul> is fine"],
    format: "pr",
  });
  expect(description).not.toContain("\x1b");
  for (const part of [
    "# Return Result&lt;T>\n",
    "It returns Result&lt;T>, not `Option<T>`. &lt;!-- hidden\n\n```\nVec<T>\n```\n",
    "- &lt;details> ran\n",
    "- &lt;/ul> is fine\n",
  ])
    expect(description).toContain(part);
});
