import type { Conventions, FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

/** A type's name is no member, and is followed by arguments only after `new` or in an attribute. */
const TYPE_USE = /(?<=(?:\bnew\s+|#\[\s*)[\w\\]*)|(?<!->|::|\$)\w+\b(?!\s*\()/iy;

/** Eloquent runs `scopeActive` for `->active()`, and `getFullNameAttribute` for `->full_name`. */
const spellingsInCode: Conventions["spellingsInCode"] = ({ name, kind }) => {
  const [, scope, attribute] =
    (kind === "method" && /^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute)$/.exec(name)) || [];
  const camel = (scope ?? attribute)?.replace(/^./, (initial) => initial.toLowerCase());
  if (!camel) return [];
  if (scope) return [{ spelling: camel, role: "call" }];
  const snake = camel.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return [camel, snake].map((spelling) => ({ spelling, role: name.startsWith("get") ? "read" : "write" }));
};

export const php: FamilyDescriptor = {
  id: "php",
  languages: [
    {
      name: "PHP",
      grammar: "php",
      extensions: ["php", "phtml", "php3", "php4", "php5", "php7", "php8", "ctp"],
      // Drupal's extensions, and `.inc`, are also those of other languages.
      claims: {
        extensions: ["module", "install", "theme", "profile", "engine", "inc", "test"],
        matches: (opening) => /^\uFEFF?\s*<\?php\s|^[ \t]*<\?php$/im.test(opening),
      },
      interpreters: ["php"],
      syntax: async () => (await import("./syntax.js")).phpSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).phpSemantics,
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /composer\.lock/, kind: "lock" },
    { files: /composer\.json|phpunit(\.dist)?\.xml(\.dist)?/ },
  ],
  importSettings: /(^|\/)composer\.json$/,
  routing: { modules: "names", library: { sprintf: "sprintf", env: "setting" } },
  conventions: {
    isConstructor: ({ name }) => name === "__construct",
    // PHP reserves every name that starts with two underscores.
    implicitMethods: /^__\w+$/,
    // Doctrine and the serializers of Symfony and JMS take the name in an attribute or in a docblock.
    fieldRenames:
      /\b(?:Join)?Column\s*\([^()]*?\bname\s*[:=]\s*["']`?([\w.-]+)|\b(?:SerializedName|Map(?:Input|Output)?Name)\s*\(\s*(?:\w+\s*[:=]\s*)?["']([^"']+)/g,
    spellingsInCode,
    anyCase: {
      function: /(?<!->|::|\$|\bnew\s+)\w+\s*\(|(?<=\buse\s+function\s+[\w\\]*)/iy,
      method: /(?<=(?:->|::)\s*)\w+\s*\(/y,
      class: TYPE_USE,
      interface: TYPE_USE,
      enum: TYPE_USE,
    },
    givenMembers: words("class"),
  },
  tools: { Composer: /^composer\.json$/, PHPUnit: /^phpunit\.xml/ },
};
