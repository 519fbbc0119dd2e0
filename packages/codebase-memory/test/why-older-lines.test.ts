import { expect, test } from "vitest";
import { history } from "./support/history.js";
import { open } from "./support/project.js";

const steps = (app: string) =>
  `\tlists, err := ${app}.core.GetLists(c.Param("id"))\n\tif err != nil {\n\t\treturn ${app}.fail(c, err)\n\t}\n` +
  `\t${app}.log.Printf("confirming %v", lists)\n\t${app}.core.Confirm(lists, c.RealIP())\n`;
const go = (...parts: string[]) => ({ "page.go": `package main\n\ntype H struct{}\n\n${parts.join("\n")}` });
const func = (head: string, body: string) =>
  `func ${head}(c Context) error {\n${body}\treturn c.Render("optin")\n}\n`;

test("why follows a function that becomes a renamed method, and says when a new one has older lines", async () => {
  const { root } = history([
    ["Add the page", go(func("handlePage", steps("app")))],
    ["Make it a method", go(func("(h *H) Page", steps("h.app")))],
    ["Extract", go(func("(h *H) Page", "\th.confirm(c)\n"), func("(h *H) confirm", steps("h.app")))],
  ]);
  const memory = await open(root);
  expect(await memory.why("H.Page")).toMatchObject({
    items: [
      { subject: "Extract" },
      { subject: "Make it a method", change: "modified", was: { qualifiedName: "handlePage" } },
      { subject: "Add the page", change: "added" },
    ],
    lowerBound: false,
  });
  expect(await memory.why("H.confirm")).toMatchObject({
    items: [{ subject: "Extract", change: "added" }],
    lowerBound: true,
    limits: [expect.stringMatching(/lines are older than \w{8}.*git log -s -L '?6,11:page.go'? \w{8}~$/)],
  });
});
