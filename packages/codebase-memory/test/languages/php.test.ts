import { expect, test } from "vitest";
import { expectCalls, project, sources, symbolsOf } from "../support/project.js";

test("finds each kind of definition", async () => {
  const text = `
    <h1>Shop</h1>
    <?php
    namespace Shop;
    const LIMIT = 3;
    define('DEBUG', true);
    interface Priced { function price(): int; }
    trait Counts { private static $count = 0, $most; }
    enum Size: string { case Small = 's'; }
    final class Cart {
      const EMPTY = 0;
      public function __construct(private readonly Size $size, $other) {}
    }
    function boot() { if (!function_exists('late')) { function late() {} } }`;
  expect(await symbolsOf("shop.php", text)).toEqual([
    "constant LIMIT",
    "constant DEBUG",
    "interface Priced",
    "method Priced.price",
    "class Counts",
    "property Counts.count",
    "property Counts.most",
    "enum Size",
    "constant Size.Small",
    "class Cart",
    "constant Cart.EMPTY",
    "method Cart.__construct",
    "property Cart.size",
    "function boot",
    "function late",
  ]);
});

test("follows namespaces, every form of use, and includes", async () => {
  const memory = await expectCalls({
    "src/Db/Query.php": `<?php namespace App\\Db; class Query { static function run() {} } class Row {}`,
    "src/Decoy/Query.php": `<?php namespace Decoy; class Query { static function run() {} } function open() {}`,
    "src/text.php": `<?php namespace App\\Text { function slug() {} function trim() {} } namespace { function e() {} }`,
    "one/User.php": `<?php class User {}`,
    "two/User.php": `<?php class User {}`,
    "two/login.php": `<?php new User; // → two/User.php#User`,
    "old.php": `<?php function twice() {}`,
    "new.php": `<?php function twice() {}`,
    "tests/stubs.php": `<?php function e() {} function time() {}`,
    "src/Page.php": `
      <?php
      namespace App;
      use App\\Db\\{Query, Row as Record};
      use App\\Db as Storage, Vendor\\Client;
      use function App\\Text\\slug, App\\Text\\trim as cut;
      require_once dirname(__DIR__) . '/old.php';
      include ROOT . '/src/text.php';
      Query::run(); // → src/Db/Query.php#Query.run
      new Record; // → src/Db/Query.php#Row
      new Storage\\Row(); // → src/Db/Query.php#Row
      new Db\\Row(); // → src/Db/Query.php#Row
      new namespace\\Db\\Row(); // → src/Db/Query.php#Row
      \\Decoy\\Query::run(); // → src/Decoy/Query.php#Query.run
      slug(cut('')); // → src/text.php#slug, src/text.php#trim
      trim(open(time(twice(Client::run(slug(...))))));
      ?>
      <p><?= e('') // → src/text.php#e
      ?></p>`,
  });
  for (const path of ["src/Db/Query.php", "src/text.php", "old.php"])
    expect((await memory.importers(path)).items[0]).toMatchObject({ path: "src/Page.php" });
  expect((await memory.callers("old.php#twice")).possible.items).toMatchObject([{ path: "src/Page.php" }]);
  expect((await memory.callers("Decoy\\Query::run")).items).toMatchObject([{ line: 13 }]);
});

test("follows inheritance, traits, and types from declarations, docblocks and assignments", async () => {
  const memory = await expectCalls({
    "a.php": `
      <?php
      trait Loud { function speak() {} function save() {} }
      trait Quiet { function speak() {} }
      class Mail { function __construct() {} function send() {} }
      abstract class Model {
        static function make() { return new static; } // → Model
        function fill(): self { return $this; }
        function save() {}
        /** @return list<Mail> */
        abstract function mails();
      }
      /** @property Mail $draft */
      class User extends Model {
        use Loud, Quiet { Quiet::speak insteadof Loud; Loud::speak as shout; }
        function __construct(private Mail $promoted, Mail $given) { $this->plain = $given; }
        function mails() {}
        function go(?Mail $typed, $unknown, Model $model) {
          parent::save(); // → Model.save
          $this->save(); // → Loud.save
          $this->speak(); // → Quiet.speak
          $this->shout(); // → Loud.speak
          static::make()->fill()->mails(); // → Model.make, Model.fill, User.mails
          $typed?->send(); // → Mail.send
          $this->promoted->send(); // → Mail.send
          $this->plain->send(); // → Mail.send
          $this->later->send(); // → Mail.send
          $this->draft->send(); // → Mail.send
          foreach ($this->mails() as $key => $mail) // → User.mails
            $mail->send(); // → Mail.send
          $unknown->send();
          $one = function () use ($typed) { $typed->send(); }; // → Mail.send
          $two = function () { $typed->send(); };
          $three = fn() => $typed->send(); // → Mail.send
          external()->send();
          /** @var Mail $hinted */
          $hinted = external();
          $hinted->send(); // → Mail.send
          get(Mail::class)->send(); // → get, Mail.send
          $typed = $unknown;
          $typed->send();
          if (!$model instanceof User) return;
          $model->shout(); // → Loud.speak
        }
        /** @var Mail|null */
        private $later;
      }
      /**
       * @template T
       * @param class-string<T> $name
       * @return T
       */
      function get($name) { return new $name; }
      new Mail; // → Mail`,
  });
  expect((await memory.callers("Mail.send")).possible.total).toBe(4);
  expect((await memory.callers("Mail.__construct")).items).toHaveLength(1);
});

test("a built-in is not the function of that name in another language", async () => {
  const { memory } = await project(
    sources({ "page.php": `<?php echo sprintf('%d', 1);`, "format.js": `export function sprintf() {}` }),
  );
  expect(await memory.callers("sprintf")).toMatchObject({ items: [], possible: { items: [] } });
});
