import type { FamilyDescriptor } from "../descriptor.js";
import { typesInSignature } from "./signatures.js";

export const go: FamilyDescriptor = {
  id: "go",
  languages: [
    {
      name: "Go",
      grammar: "go",
      extensions: ["go"],
      syntax: async () => (await import("./syntax.js")).goSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).goSemantics,
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /go\.sum/, kind: "lock" },
    { files: /go\.(mod|work)/ },
    { files: /testdata\/.*/, kind: "data" },
  ],
  routing: {
    modules: "package",
    library: {
      "fmt.Sprintf": "sprintf",
      "path.Join": "joinPath",
      append: "append",
      "os.Getenv": "settingOrEmpty",
      "(setting)": "setting",
    },
    sign: /\.(GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete|Group|Route|Mount)\("\//,
  },
  conventions: {
    entryPoints: /^init$/,
    describingMethods: /^((Go)?String|Error|Format|LogValue)$/,
    standardMethods:
      /^((Go)?String|Error|Unwrap|Is|As|Format|LogValue|Scan|Value|ServeHTTP|RoundTrip|Len|Less|Swap|Gob(En|De)code|(Unm|M)arshal[A-Z]\w*)$/,
    fieldRenames:
      /\b(?:json|yaml|xml|toml|bson|db|sql|pg|bun|form|query|uri|param|header|env|mapstructure|msgpack|koanf|redis|url|schema|csv|ini|hcl|cookie|path|dynamodbav|firestore):"(\w[\w.-]*)|\bcolumn:(\w+)|\bprotobuf:"[^"]*\bname=(\w+)/g,
    // In `[]Point{…}` the outer braces hold elements, so only inner ones count.
    positional: { syntax: /(?:(?<!\][*\w.]{1,80})|\{\s*(?:[^{}\n]*: *)?&?)\{\s*(?!\w+\s*:|[}\s]|\/[/*])/y },
    hasNominalFields: true,
    hasStructuralInterfaces: true,
    typesInSignature,
    implementsElsewhere: true,
    hasPlatformVariants: true,
    importsFolders: true,
    linksOnlyImports: true,
  },
  tools: { "Go modules": /^go\.mod$/ },
};
