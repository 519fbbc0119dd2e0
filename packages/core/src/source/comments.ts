// Tells code from comments and strings without a parser, by one pattern for each group of languages.

export interface Dialect {
  name: string;
  /** Matches the next comment, as the group `comment`, or the next string. */
  token: RegExp;
}

// Every closing mark is optional, so that no text is read twice.
const DOUBLE = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?`;
const SINGLE = String.raw`'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`;
const LONG_DOUBLE = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"?`;
const CHARACTER = String.raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const TEMPLATE = "`[^`\\\\]*(?:\\\\[^][^`\\\\]*)*`?";
const RAW = "`[^`]*`?";
const RUST_RAW = String.raw`\br(?<fence>#*)"[^]*?(?:"\k<fence>|$)`;
const PATTERN = String.raw`/(?<=[=(,:[!&|?] ?/|^\s{0,40}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}/`;

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const HASH = String.raw`(?<![$\\{])#.*`;
const DASHES = String.raw`--.*|/\*[^]*?(?:\*/|$)`;
const MARKUP = String.raw`<!--[^]*?(?:-->|$)`;

const TABLE: [name: string, extensions: string, comments: string[], strings: string[]][] = [
  [
    "javascript",
    "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    [SLASHES, MARKUP],
    [DOUBLE, SINGLE, TEMPLATE, PATTERN],
  ],
  ["python", "py pyi pyw", [HASH], [TRIPLE, DOUBLE, SINGLE]],
  ["go", "go", [SLASHES], [DOUBLE, CHARACTER, RAW]],
  ["rust", "rs", [SLASHES], [RUST_RAW, LONG_DOUBLE, CHARACTER]],
  ["php", "php phtml", [SLASHES, String.raw`#(?!\[).*`], [DOUBLE, SINGLE]],
  ["ruby", "rb rake gemspec ru jbuilder cr", [HASH], [DOUBLE, SINGLE]],
  ["elixir", "ex exs", [HASH], [TRIPLE, DOUBLE]],
  [
    "c",
    "c h cc cpp cxx hh hpp hxx inl ipp tcc m mm cs fs java kt kts scala swift zig sol proto prisma d v",
    [SLASHES],
    [TRIPLE, DOUBLE, CHARACTER],
  ],
  ["dart", "dart groovy", [SLASHES], [TRIPLE, DOUBLE, SINGLE]],
  ["script", "sh bash zsh ps1 psm1 pl pm r jl nim tf hcl", [HASH], [DOUBLE, SINGLE]],
  ["sql", "sql lua", [DASHES], [DOUBLE, SINGLE]],
  ["haskell", "hs elm", [DASHES], [DOUBLE, CHARACTER]],
  ["erlang", "erl hrl", ["%.*"], [DOUBLE]],
  ["lisp", "clj cljs cljc el lisp scm", [";.*"], [LONG_DOUBLE]],
  ["ocaml", "ml mli", [String.raw`\(\*[^]*?(?:\*\)|$)`], [LONG_DOUBLE, CHARACTER]],
];

/** These have comments, but are no program. */
const OTHERS: typeof TABLE = [
  ["settings", "yml yaml toml ini cfg", [String.raw`(?<!\S)#.*`], [DOUBLE]],
  ["styles", "css scss less", [String.raw`/\*[^]*?(?:\*/|$)`], [DOUBLE, SINGLE]],
  ["markup", "html xml", [MARKUP], []],
];

function find(table: typeof TABLE, path: string): Dialect | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  const row = table.find(([, extensions]) => extensions.split(" ").includes(extension));
  if (!row) return undefined;
  const [name, , comments, strings] = row;
  return { name, token: new RegExp([`(?<comment>${comments.join("|")})`, ...strings].join("|"), "g") };
}

/** `undefined` for a file in no programming language that is known here. `withData` adds settings, styles and markup. */
export function dialectOf(path: string, { withData = false } = {}): Dialect | undefined {
  return find(TABLE, path) ?? (withData ? find(OTHERS, path) : undefined);
}
