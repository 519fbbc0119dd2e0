import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

/** Only the symbols whose names start with `dead` are leads. */
async function expectLeads(files: Record<string, string>) {
  const { memory } = await project(sources(files));
  const { items } = await memory.orphans({ exported: true });
  const dead = Object.values(files).flatMap((text) => text.match(/\bdead\w*/gi) ?? []);
  expect(items.map(({ name }) => name).sort()).toEqual([...new Set(dead)].sort());
  return memory;
}

const needs = (name: string) => JSON.stringify({ dependencies: { [name]: "1" } });

test(
  "what a framework finds by convention is no orphan, where the project uses that framework",
  { tags: "slow" },
  async () => {
    const memory = await expectLeads({
      // A language in which nothing is called is not judged.
      "run.ts": "function run() {}\nrun();",
      "run.py": "def run(): ...\nrun()\n",
      "run.php": "<?php function run() {} run();",
      "Run.cs": "class Run { static void Main() { Go(); } static void Go() {} }",
      "Run.java": "class Run { public static void main(String[] all) { Run.go(); } static void go() {} }",
      "web/package.json": needs("next"),
      "web/app/layout.tsx": `
      export const dynamic = "force-dynamic";
      export async function generateMetadata() {}
      export function deadInLayout() {}
      export default function Layout() { return <p />; }`,
      "web/pages/old.tsx": "export function getStaticProps() {}",
      "web/middleware.ts": "export function middleware() {}",
      "kit/package.json": needs("@sveltejs/kit"),
      "kit/src/routes/+page.server.ts": "export const actions = {};\nconst deadInPage = 1;",
      "kit/src/routes/+page.svelte": "<script>let a = 1;</script><p>{a}</p>",
      "nuxt/package.json": needs("nuxt"),
      "nuxt/nuxt.config.ts": 'export default { alias: { semver: resolve("./mocks/semver") } };',
      "nuxt/mocks/semver.ts": "export function gte() {}",
      "nuxt/app/pages/blocks.vue": "<template><p /></template>",
      "nuxt/app/layouts/bare.vue": "<template><slot /></template>",
      "astro/package.json": needs("astro"),
      "astro/src/pages/feed.ts": "export function getStaticPaths() {}",
      "remix/package.json": needs("@remix-run/node"),
      "remix/app/routes/home.tsx": "export function loader() {}",
      "api/package.json": JSON.stringify({
        dependencies: { "@fastify/autoload": "1" },
        scripts: { migrate: "typeorm -d db/source.ts" },
      }),
      "api/plugins/a.ts": 'export const autoPrefix = "/a";',
      "api/db/source.ts": "export const AppSource = {};",
      "api/db/1-users.ts":
        'import { MigrationInterface } from "typeorm";\nexport class Users1 implements MigrationInterface {}',
      "ui/Button.stories.tsx": "export const Primary = {};",
      "site/requirements.txt": "Django==5.0\n",
      "site/settings.py": "TIME_ZONE = 'UTC'\n",
      "site/shop/management/commands/sync.py": "class Command: ...\ndef dead_in_command(): ...\n",
      "versions/1.py": "down_revision = None\ndef upgrade(): ...\n",
      "docs/conf.py": "def setup(app): ...\n",
      "gunicorn.conf.py": "def post_fork(server, worker): ...\n",
      "app/jobs/mail_job.rb": "class MailJob\n  def perform; end\nend\nMailJob.new\n",
      "Startup.cs": "class Startup { public void ConfigureServices() {} }",
      "Owners.java": "interface Owners extends JpaRepository<Owner, Long> {}",
      "php/composer.json": JSON.stringify({ require: { "laravel/framework": "11" } }),
      "php/app/Policies/PostPolicy.php": "<?php class PostPolicy { public function view() {} }",
    });
    expect((await memory.callers("generateMetadata")).limits).toContain("Next.js finds it by convention");

    const other = await project({
      "app/layout.tsx": "export function generateMetadata() { a(); }\nfunction a() {}",
    });
    expect((await other.memory.orphans({ exported: true })).total).toBe(1);
  },
);

test("callbacks, augmentations, and the methods of an object that a dependency is given, are no orphans", () =>
  expectLeads({
    "a.ts": `
      import { watchDrag, register } from "some-library";
      watchDrag({ onDragStart() {}, nested: { onEnd: () => 1 } });
      declare module "some-library" { interface DragOptions { label?: "}" } interface More {} }
      declare global {
        interface Window { shop: number }
      }
      interface DeadAfterBlock {}
      class Plugin { apply() {} }
      register(new Plugin());
      class Kept { deadMethod() {} }
      new Kept();`,
    "shop/urls.py": `
      from django.urls import register_converter
      class Hex:
          def to_python(self, value): ...
      class Plain:
          def dead_plain(self): ...
      def check(value): return isinstance(value, Plain)
      register_converter(Hex, "hex")
      check(1)
      BACKENDS = ["shop.auth.ByEmail"]
      print(BACKENDS)`,
    "shop/auth.py": "class Base:\n    def get_user(self): ...\nclass ByEmail(Base): ...\n",
    "env.d.ts": "interface ImportMetaEnv { KEY: string }",
    "go.mod": "module m\n\nrequire example.test/auth v1.0.0\n",
    "lock.go":
      "//go:build unix\n\npackage main\n\ntype handle struct{}\nfunc (handle) release() {}\nfunc lock() handle { return handle{} }",
    "lock_other.go":
      "//go:build !unix\n\npackage main\n\ntype handle struct{}\nfunc (handle) release() {}\nfunc lock() handle { return handle{} }",
    "main.go": `
      package main
      import "example.test/auth"
      type direct struct{}
      func (direct) Nickname() {}
      type held struct{}
      func (held) Icon() {}
      func (held) deadPrivate() {}
      type asserted struct{}
      func (*asserted) Token() {}
      var _ auth.Source = (*asserted)(nil)
      type own struct{}
      func (own) MarshalJSON() {}
      func (own) DeadPublic() {}
      func keep(own) {}
      func main() {
        lock().release()
        auth.Begin(
          direct{},
        )
        user := held{}
        auth.Finish(1, user)
        keep(own{})
      }`,
  }));
