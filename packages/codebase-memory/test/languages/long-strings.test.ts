import { expect, test } from "vitest";
import { project } from "../support/project.js";

test("text in a heredoc or a raw string is a mention, and SQL there is tied to a field", async () => {
  const sql = "SELECT site_url, 'it''s',\n  siteUrl FROM feeds";
  const strings = {
    "a.php": `<?php $q = <<<SQL\n${sql}\n  SQL;`,
    "b.php": `<?php run(<<<'sql'\n${sql}\nsql, 1);`,
    "c.php": `<?php $q = "\n${sql}";`,
    "d.rb": `list<<ITEM; q = <<~SQL.squish\n${sql}\n  SQL`,
    "e.rb": `q = <<'SQL'\r\n${sql}\r\nSQL\r`,
    "f.sh": `echo $((1 << bits)) <<<word\ncat <<- 'END'\n${sql}\nEND`,
    "g.cs": `var q = $@"""C:\\""\n${sql}";`,
    "h.cs": `Run(sql: """"\n${sql} """\n"""");`,
    "i.cpp": `auto q = u8R"x( )"\n${sql})x";`,
  };
  const files = Object.entries(strings).map(([path, text]) => {
    const comment = /(rb|sh)$/.test(path) ? "#" : "//";
    return [path, `${text}\n${comment} siteUrl\n`];
  });
  const { memory } = await project({
    ...Object.fromEntries(files),
    "Feed.cs": "class Feed { string siteUrl; }",
  });
  const { possible, mentions } = await memory.uses("Feed.siteUrl", { limit: 100 });
  expect(possible.items).toEqual([]);
  expect(
    mentions.items.map(({ path, spelling, context }) => `${path} ${spelling} ${context}`).sort(),
  ).toEqual(
    Object.keys(strings).flatMap((path) => [
      `${path} siteUrl comment`,
      `${path} siteUrl string`,
      `${path} site_url string`,
    ]),
  );
});
