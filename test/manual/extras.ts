// Files that single pages add to the manual's project.
import { PROJECT } from "./project.js";

export const MIGRATIONS = {
  "migrations/16_boards/migration.sql": 'CREATE TABLE "board" (\n  "slug" VARCHAR(100) NOT NULL\n);\n',
  "migrations/19_replay/migration.sql": 'ALTER TABLE "board" DROP COLUMN "slug";\n',
};

export const DECISION_RECORDS = {
  "docs/adr/0001-round-once.md":
    "# 1. Round once\n\n## Status\n\nAccepted\n\n## Decision\n\nRound only totals.\n",
  "docs/adr/0002-use-cents.md":
    "# 2. Use cents\n\n## Status\n\nAccepted\n\n## Decision\n\nStore whole cents.\n",
};

export const STUDY = {
  "prep.py": "def clean(rows):\n    return rows\n",
  "study.ipynb": JSON.stringify({
    cells: [
      { cell_type: "markdown", source: "# Study" },
      { cell_type: "code", source: "from prep import clean" },
      { cell_type: "code", source: "def plot_rows(rows):\n    return clean(rows)" },
    ],
  }),
};

export const CLIENTS = {
  "src/http/app.ts": PROJECT["src/http/app.ts"].replace(
    '"/api/users"',
    '(process.env.API_PREFIX ?? "/api") + "/users"',
  ),
  "web/SignUp.tsx": `export function SignUp() {
  return <button onClick={() => fetch("/api/users", { method: "POST" })}>Join</button>;
}
`,
  "test/users.test.ts": `import { test } from "vitest";

test("signs up", () => fetch("http://localhost:3000/api/users", { method: "POST" }));
`,
  "tools/sync.py": `import requests

def pull(base, id):
    return requests.get(f"{base}/api/users/{id}")
`,
};

export const LOST_REQUESTS = {
  "views/join.html": '<form method="post" action="/api/users"></form>\n',
};

export const FEEDS = {
  "go.mod": "module example.com/feeds\n",
  "model/feed.go": `package model

type Feed struct {
	SiteURL string \`json:"home_page"\`
}

type Icon struct {
	SiteURL string
}
`,
  "store/feed.go": `package store

import "example.com/feeds/model"

func Save(feed *model.Feed, icon model.Icon) string {
	feed.SiteURL = icon.SiteURL
	run("UPDATE feeds SET site_url = $1, title = $2")
	println(load().SiteURL)
	return feed.SiteURL
}
`,
  "store/feed_test.go": `package store

import "example.com/feeds/model"

func TestSave() { Save(&model.Feed{SiteURL: "x"}, model.Icon{}) }
`,
  "web/feed.html": '<a href="{{ .SiteURL }}">Home</a>\n',
  "web/feed.js": "export const link = (feed) => feed.home_page;\n",
  "web/package.json": '{ "dependencies": { "lodash": "4.17.21" } }\n',
  "web/pages.js": 'import { chunk } from "lodash";\n\nexport const pages = (feeds) => chunk(feeds, 20);\n',
};
