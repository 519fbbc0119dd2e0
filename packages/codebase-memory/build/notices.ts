// The package of WebAssembly builds leaves out the grammars' own notices, so they are kept here.

interface Notice {
  /** On GitHub. */
  repository: string;
  license: "MIT" | "Apache-2.0" | "Apache-2.0 AND MIT" | "CC0-1.0";
  /** Empty where the grammar states none. */
  copyrights: string[];
}

const mit = (repository: string, ...copyrights: string[]): Notice => ({
  repository,
  license: "MIT",
  copyrights,
});

const NOTICES: Record<string, Notice> = {
  bash: mit("tree-sitter/tree-sitter-bash", "2017 Max Brunsfeld"),
  c: mit("tree-sitter/tree-sitter-c", "2014 Max Brunsfeld"),
  c_sharp: mit(
    "tree-sitter/tree-sitter-c-sharp",
    "2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors",
  ),
  clojure: { repository: "sogaiu/tree-sitter-clojure", license: "CC0-1.0", copyrights: [] },
  cpp: mit("tree-sitter/tree-sitter-cpp", "2014 Max Brunsfeld"),
  dart: mit("UserNobody14/tree-sitter-dart", "2020-2023 UserNobody14 and others"),
  elixir: {
    repository: "elixir-lang/tree-sitter-elixir",
    license: "Apache-2.0 AND MIT",
    copyrights: ["2021 The Elixir Team (Apache-2.0)", "2018-2021 Max Brunsfeld (MIT, the generated parser)"],
  },
  erlang: {
    repository: "WhatsApp/tree-sitter-erlang",
    license: "Apache-2.0",
    copyrights: ["Meta Platforms, Inc. and affiliates"],
  },
  go: mit("tree-sitter/tree-sitter-go", "2014 Max Brunsfeld"),
  graphql: mit("joowani/tree-sitter-graphql", "2025 Joohwan Oh"),
  groovy: mit("murtaza64/tree-sitter-groovy", "2024 Murtaza Javaid"),
  haskell: mit("tree-sitter/tree-sitter-haskell", "2014 Max Brunsfeld"),
  hcl: { repository: "tree-sitter-grammars/tree-sitter-hcl", license: "Apache-2.0", copyrights: [] },
  java: mit("tree-sitter/tree-sitter-java", "2017 Ayman Nadeem"),
  javascript: mit("tree-sitter/tree-sitter-javascript", "2014 Max Brunsfeld"),
  julia: mit("tree-sitter/tree-sitter-julia", "2018 Max Brunsfeld, GitHub"),
  kotlin: mit("fwcd/tree-sitter-kotlin", "2019 fwcd"),
  lua: mit("tree-sitter-grammars/tree-sitter-lua", "2021 Munif Tanjim"),
  objc: mit("tree-sitter-grammars/tree-sitter-objc", "2023 Amaan Qureshi <amaanq12@gmail.com>"),
  ocaml: mit("tree-sitter/tree-sitter-ocaml", "2020 Max Brunsfeld and Pieter Goetschalckx"),
  perl: mit("tree-sitter-perl/tree-sitter-perl", '2025 Avishai "Veesh" Goldman'),
  php: mit(
    "tree-sitter/tree-sitter-php",
    "2017 Josh Vera, GitHub",
    "2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White",
  ),
  powershell: mit("airbus-cert/tree-sitter-powershell", "2023 Airbus CERT"),
  proto: mit("coder3101/tree-sitter-proto", "2024-2025 Mohammad Ashar Khan"),
  python: mit("tree-sitter/tree-sitter-python", "2016 Max Brunsfeld"),
  r: mit("r-lib/tree-sitter-r", "2024 tree-sitter-r authors"),
  ruby: mit("tree-sitter/tree-sitter-ruby", "2016 Rob Rix"),
  rust: mit("tree-sitter/tree-sitter-rust", "2017 Maxim Sokolov"),
  scala: mit("tree-sitter/tree-sitter-scala", "2018 Max Brunsfeld and GitHub"),
  solidity: mit("JoranHonig/tree-sitter-solidity", "2020 Joran Honig"),
  swift: mit("alex-pinkus/tree-sitter-swift", "2021 alex-pinkus"),
  tsx: mit("tree-sitter/tree-sitter-typescript", "2017 Max Brunsfeld"),
  typescript: mit("tree-sitter/tree-sitter-typescript", "2017 Max Brunsfeld"),
  zig: mit("tree-sitter-grammars/tree-sitter-zig", "2024 Amaan Qureshi <amaanq12@gmail.com>"),
};

export function noticeOf(grammar: string): string {
  const notice = NOTICES[grammar];
  if (!notice) throw new Error(`Add the licence of the ${grammar} grammar to build/notices.ts.`);
  const heading = `${grammar}.wasm.br: ${notice.license}, from https://github.com/${notice.repository}`;
  return [heading, ...notice.copyrights.map((holder) => `  Copyright (c) ${holder}`)].join("\n");
}
