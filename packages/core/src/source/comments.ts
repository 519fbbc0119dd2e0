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
const CPP_RAW = String.raw`"(?<=\b(?:u8|[uUL])?R")(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|$)`;
const CSHARP_RAW = String.raw`(?<fence>"{3,16})[^]*?(?:\k<fence>|$)`;
const VERBATIM = String.raw`"(?<=@\$?")[^"]*(?:""[^"]*)*"?`;
/** Where a stray quote is common, as in a pattern or in markup, only a string that starts as SQL may span lines. */
const STARTS_SQL = String.raw`(?=\s*(?:SELECT|INSERT|UPDATE|DELETE|WITH|CREATE|ALTER|select|insert|update|delete)\s)`;
const LONG_SQL = String.raw`"${STARTS_SQL}[^"\\]*(?:\\[^][^"\\]*)*"?|'${STARTS_SQL}[^'\\]*(?:\\[^][^'\\]*)*'?`;

/** The rest of the line that opens a heredoc counts as a part of it. `after` is what may follow the closing label. */
const heredoc = (opening: string, after = String.raw`(?![^\r\n])`) =>
  String.raw`${opening}(?<label>[A-Za-z_]\w{0,63})\b[^]*?(?:\n[ \t]*\k<label>${after}|$)`;
const PHP_HEREDOC = heredoc(String.raw`<<<[ \t]?["']?`, String.raw`\b`);
// In `list<<ITEM`, `class <<self` and `$((1 << bits))`, the mark is an operator.
const RUBY_HEREDOC = heredoc(String.raw`<<(?:[~-]|(?<![\w)\]]<<)(?=["']?[A-Z]))["']?`);
const SHELL_HEREDOC = heredoc(String.raw`(?<!<)<<(?!.{0,80}\)\))-?[ \t]?["'\\]?`);
const PATTERN = String.raw`/(?<=[=(,:[!&|?] ?/|^\s{0,40}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}/`;

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const HASH = String.raw`(?<![$\\{])#.*`;
const DASHES = String.raw`--.*|/\*[^]*?(?:\*/|$)`;
const MARKUP = String.raw`<!--[^]*?(?:-->|$)`;
/** A component's style sheet is no more code than a string is. */
const STYLE = String.raw`<style(?<=(?:^|\n)<style)[\s>][^]*?(?:</style>|$)`;

const TABLE: [name: string, extensions: string, comments: string[], strings: string[]][] = [
  ["javascript", "js jsx mjs cjs ts tsx mts cts", [SLASHES, MARKUP], [DOUBLE, SINGLE, TEMPLATE, PATTERN]],
  ["javascript", "vue svelte astro", [SLASHES, MARKUP], [STYLE, DOUBLE, SINGLE, TEMPLATE, PATTERN]],
  ["python", "py pyi pyw", [HASH], [TRIPLE, DOUBLE, SINGLE]],
  ["go", "go", [SLASHES], [DOUBLE, CHARACTER, RAW]],
  ["rust", "rs", [SLASHES], [RUST_RAW, LONG_DOUBLE, CHARACTER]],
  [
    "php",
    "php phtml php3 php4 php5 php7 php8 ctp",
    [SLASHES, String.raw`#(?!\[).*`],
    [PHP_HEREDOC, LONG_SQL, DOUBLE, SINGLE],
  ],
  // In a template, `#` and `//` are more often a part of the page than the start of a comment.
  ["php", "blade.php", [String.raw`\{\{--[^]*?(?:--\}\}|$)|/\*(?<=\s/\*)[^]*?(?:\*/|$)`], [DOUBLE, SINGLE]],
  ["ruby", "rb rake gemspec ru jbuilder cr", [HASH], [RUBY_HEREDOC, LONG_SQL, DOUBLE, SINGLE]],
  ["elixir", "ex exs", [HASH], [TRIPLE, DOUBLE]],
  ["c", "c h cc cpp cxx hh hpp hxx inl ipp tcc cu cuh hip m mm", [SLASHES], [CPP_RAW, DOUBLE, CHARACTER]],
  ["c", "cs fs", [SLASHES], [VERBATIM, CSHARP_RAW, DOUBLE, CHARACTER]],
  ["razor", "razor cshtml", [String.raw`@\*[^]*?(?:\*@|$)|//(?<=\s//).*`], [DOUBLE]],
  ["c", "java kt kts scala swift zig sol proto prisma d v", [SLASHES], [TRIPLE, DOUBLE, CHARACTER]],
  ["dart", "dart groovy", [SLASHES], [TRIPLE, DOUBLE, SINGLE]],
  ["script", "sh bash zsh", [HASH], [SHELL_HEREDOC, DOUBLE, SINGLE]],
  ["script", "pl pm tf hcl", [HASH], [RUBY_HEREDOC, DOUBLE, SINGLE]],
  ["script", "ps1 psm1 r jl nim", [HASH], [DOUBLE, SINGLE]],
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
  const extension = /\.((?:blade\.)?\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  const row = table.find(([, extensions]) => extensions.split(" ").includes(extension));
  if (!row) return undefined;
  const [name, , comments, strings] = row;
  return { name, token: new RegExp([`(?<comment>${comments.join("|")})`, ...strings].join("|"), "g") };
}

/** `undefined` for a file in no programming language that is known here. `withData` adds settings, styles and markup. */
export function dialectOf(path: string, { withData = false } = {}): Dialect | undefined {
  return find(TABLE, path) ?? (withData ? find(OTHERS, path) : undefined);
}
