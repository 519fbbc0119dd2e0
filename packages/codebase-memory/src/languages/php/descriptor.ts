import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

export const php: FamilyDescriptor = {
  id: "php",
  languages: [
    {
      name: "PHP",
      grammar: "php",
      extensions: ["php", "phtml"],
      interpreters: ["php"],
      syntax: async () => (await import("./syntax.js")).phpSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).phpSemantics,
  importSettings: /(^|\/)composer\.json$/,
  routing: { modules: "names", library: { sprintf: "sprintf" } },
  conventions: {
    isConstructor: ({ name }) => name === "__construct",
    // PHP reserves every name that starts with two underscores.
    implicitMethods: /^__\w+$/,
    givenMembers: words("class"),
  },
  tools: { Composer: /^composer\.json$/, PHPUnit: /^phpunit\.xml/ },
};
