import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";

const each = (names: string[], file: (name: string) => [string, string]) =>
  Object.fromEntries(names.map(file));
const FILES = {
  "models.py":
    "from django.conf import settings\n\nclass Base:\n    def clean(self):\n        return settings.X\n\n" +
    'class Feeding(Base):\n    start = 1\n\nclass Sleep:\n    settings = 2\n\nKEY = "start"\nTITLE = "Site Settings"\n',
  ...each(["a", "b", "c", "d"], (name) => [`t/${name}.html`, '<p class="start">{{ t "page.start" }}</p>\n']),
  "t/y.html": "{{ timer.start }}\n",
  "t/zz/feedings.html": "{{ row.start }}\n",
  "t/z.html": "{{ feeding.start|since }}\n",
  "t/optin.html": '{{ define "confirm" }}\n{{ end }}\n',
  "static/app.js": "a.start();".padEnd(2_000, "f(b);"),
  ".agents/skills/amk-spec/SKILL.md": "How to start.\n",
  ...each(["de", "en", "es", "fr"], (name) => [
    `locale/${name}/LC_MESSAGES/django.po`,
    '#: t/z.html:1\nmsgid "Site Settings"\nmsgstr ""\n',
  ]),
  "views.py": 'PAGE = "t/z.html"\n',
  "queries.go": 'package main\n\ntype Queries struct {\n\tLazy string `query:"get-lists"`\n}\n',
  "queries.sql": "-- name: get-lists\nSELECT 1;\n-- name: get-lists-too\nSELECT 2;\n",
  "Card.vue": "<template><p /></template>\n<script>\nclass Helper {}\n</script>\n",
};

test("answers about names that stand outside the symbols", async () => {
  const { text } = await commandsOn(FILES);
  const uses = (target: string, more = {}) => text("uses", { target, ...more });

  const lack = 'Feeding has no member "settings"; members of that name: Sleep.settings (models.py:11)';
  for (const name of ["uses", "impact"])
    expect.soft(await text(name, { target: "Feeding.settings" })).toContain(lack);
  for (const name of ["def", "show", "callers"])
    expect.soft(await text(name, { symbol: "Feeding.settings" })).toContain(lack);
  expect.soft(await text("def", { symbol: "Feeding.settings" })).not.toContain("django.conf");
  expect.soft(await uses("Feeding.settings")).toContain('These places have "settings" alone');
  expect.soft(await uses("Feeding.clean")).toContain("inherits Base.clean (models.py:4)");

  const start = await uses("Feeding.start");
  expect
    .soft(start)
    .toMatch(
      /Mentions: \d+\n {2}t\/z.html:1 .*\n {2}t\/zz\/feedings.html:1 .*\n {2}t\/y.html:1\n {2}models.py:13/,
    );
  expect.soft(start).not.toMatch(/app.js|SKILL.md/);
  expect.soft(start).toContain("Left out: 2 mentions in minified");
  expect.soft(await uses("Feeding.start", { role: "mention" })).toContain("app.js:1");

  expect.soft(await uses("Queries.Lazy")).toContain("Mentions: 1\n  queries.sql:1 get-lists");
  expect
    .soft(await text("def", { symbol: "get-lists" }))
    .toMatch(/of:\n {2}queries.sql:1 {2}query get-lists$/);
  expect.soft(await text("def", { symbol: "confirm" })).toContain("t/optin.html:1  template confirm");
  expect.soft(await text("def", { symbol: "optin.html" })).toContain("t/optin.html  file");
  expect.soft(await uses("optin")).toContain("A file has that name: t/optin.html");

  expect.soft(await uses("site settings")).toContain('In another case: "Site Settings" (5 places)');
  expect
    .soft(await uses("Site Settings"))
    .toContain(
      'locale/en/LC_MESSAGES/django.po:2  msgid "Site Settings"\n    and in other languages: de:2 es:2 fr:2',
    );
  expect.soft(await uses("t/z.html")).toContain("Mentions: 5\n  views.py:1");

  expect.soft(await uses("Card")).toContain("Card.vue:1  component Card");
  expect.soft(await uses("Helper")).toContain("Card.vue:3  class Helper");
});
