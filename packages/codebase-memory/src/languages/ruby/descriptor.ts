import type { FamilyDescriptor } from "../descriptor.js";
import { words } from "../words.js";

const shared = {
  grammar: "ruby",
  syntax: async () => (await import("./syntax.js")).rubySyntax,
  sketch: () => import("./sketch.js"),
};

export const ruby: FamilyDescriptor = {
  id: "ruby",
  languages: [
    {
      ...shared,
      name: "Ruby",
      extensions: ["rb", "rake", "gemspec", "ru", "jbuilder"],
      fileNames: ["Rakefile", "Gemfile", "Vagrantfile", "Podfile", "Fastfile", "Guardfile", "Capfile"],
      interpreters: ["ruby"],
    },
    { ...shared, name: "ERB", extensions: ["erb"] },
  ],
  semantics: async () => (await import("./semantics.js")).rubySemantics,
  routing: {
    modules: "names",
    library: { sprintf: "sprintf", "ENV.fetch": "setting" },
    environment: ["ENV"],
  },
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /Gemfile\.lock/, kind: "lock" },
    {
      files:
        /Gemfile|[^/]+\.gemspec|\.rspec|db\/schema\.rb|config\/initializers\/\w+\.rb|(test|spec)\/fixtures\/\w+\.yml/,
    },
    { files: /config\/routes\.rb/, kind: "routes" },
  ],
  conventions: {
    isConstructor: ({ name }) => name === "initialize",
    implicitMethods:
      /^(method_missing|respond_to_missing\?|const_missing|inherited|included|extended|prepended|initialize_copy|inspect|hash|eql\?|coerce|to_(s|str|ary|hash|proc)|marshal_(dump|load)|<=>|===?)$/,
    givenMembers: words("class new to_s inspect freeze dup clone hash"),
    assignedField: /^@/,
    hasOpenClasses: true,
    isPublicByDefault: true,
    subclassHook: "inherited",
  },
  tools: { Bundler: /^(Gemfile|gems\.rb)$/, Rake: /^Rakefile$/, RSpec: /^\.rspec$/ },
};
