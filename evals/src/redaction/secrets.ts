export interface Sample {
  kind: string;
  text: string;
  /** The part of `text` that must not survive. */
  secret: string;
}

const DIGITS = "0123456789";
const HEX = `${DIGITS}abcdef`;
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = UPPER + UPPER.toLowerCase() + DIGITS;
const BASE64 = `${ALPHANUMERIC}+/`;
const BASE64_URL = `${ALPHANUMERIC}-_`;
const WORDS = "amber falcon winter pepper marble tunnel orchid violet castle dragon harbour lantern".split(
  " ",
);

/** Fake secrets in the shapes of real ones, the same on every run. */
export function generateSamples(perKind: number): Sample[] {
  let state = 1;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const random = (alphabet: string, length: number) =>
    Array.from({ length }, () => alphabet[below(alphabet.length)]).join("");
  const word = () => WORDS[below(WORDS.length)] ?? "";

  const tokens: (() => string)[] = [
    () => `sk-proj-${random(BASE64_URL, 100)}`,
    () => `sk-ant-api03-${random(BASE64_URL, 93)}AA`,
    () => `ghp_${random(ALPHANUMERIC, 36)}`,
    () => `github_pat_${random(ALPHANUMERIC, 22)}_${random(ALPHANUMERIC, 59)}`,
    () => `glpat-${random(BASE64_URL, 20)}`,
    () => `xoxb-${random(DIGITS, 12)}-${random(DIGITS, 13)}-${random(ALPHANUMERIC, 24)}`,
    () => `sk_live_${random(ALPHANUMERIC, 24)}`,
    () => `AKIA${random(`${UPPER}234567`, 16)}`,
    () => `AIza${random(BASE64_URL, 35)}`,
    () => `npm_${random(ALPHANUMERIC, 36)}`,
    () => `hf_${random(ALPHANUMERIC, 34)}`,
    () => `pypi-AgEIcHlwaS5vcmc${random(BASE64_URL, 70)}`,
    () => `SG.${random(BASE64_URL, 22)}.${random(BASE64_URL, 43)}`,
    () => `dop_v1_${random(HEX, 64)}`,
    () => `eyJ${random(BASE64_URL, 33)}.eyJ${random(BASE64_URL, 80)}.${random(BASE64_URL, 43)}`,
  ];
  const keys = [
    () => random(HEX, 32),
    () => random(ALPHANUMERIC, 24),
    () => random(BASE64, 40),
    () => random(BASE64_URL, 43),
  ];
  const passwords = [
    () => `${word()}${random(DIGITS, 2)}`,
    () => `${random(UPPER, 1)}${word()}${random("!@#%^*", 1)}${random(DIGITS, 4)}`,
    () => random(ALPHANUMERIC, 16),
    () => `${random(ALPHANUMERIC, 2)}${random(`${ALPHANUMERIC}!#$%^*-_+`, 16)}`,
  ];
  const passphrases = [() => `${word()}${word()}`, () => `${word()}-${word()}-${word()}`];
  const keyBodies = [() => Array.from({ length: 12 }, () => random(BASE64, 64)).join("\n")];

  const pem = (edge: string) => `-----${edge} PRIVATE KEY-----`;
  const assignments = [
    'password = "@"',
    "DB_PASSWORD=@",
    "export PGPASSWORD='@'",
    "  password: @\n",
    '{"password": "@"}',
    "connect(host, password='@')",
    "Server=db;Password=@;",
    "<password>@</password>",
    "login --password @",
  ];

  // Where each kind of secret turns up. The first `@` marks its place.
  const kinds: [kind: string, makers: (() => string)[], settings: string[]][] = [
    [
      "Token formats",
      tokens,
      ["@", "use @ for now.", '{"value":"@"}', "X=@", "line one\\n@", "https://x.test/?k=@&v=2", "(`@`)"],
    ],
    [
      "Private keys",
      keyBodies,
      [
        `${pem("BEGIN RSA")}\n@\n${pem("END RSA")}`,
        `${pem("BEGIN OPENSSH")}\n@`,
        `key = """${pem("BEGIN")}\n@\n${pem("END")}"""`,
      ],
    ],
    [
      "URL passwords",
      passwords,
      [
        "postgres://app:@@db.internal:5432/shop",
        "redis://:@@cache",
        'url: "https://deploy:@@git.test/r.git"',
      ],
    ],
    [
      "Authorization headers",
      keys,
      [
        "Authorization: Bearer @",
        'curl -H "Authorization: Basic @"',
        '{"Authorization": "Token @"}',
        "X-Api-Key: @",
      ],
    ],
    [
      "Assigned keys",
      keys,
      [
        'const apiKey = "@";',
        "AWS_SECRET_ACCESS_KEY=@",
        "client_secret: @",
        "token := `@`",
        "STRIPE_KEY=@",
        "?access_token=@&page=2",
      ],
    ],
    ["Assigned passwords", passwords, [...assignments, "the password is @", "mysql -u root -p@ shop"]],
    ["Assigned passphrases of plain words", passphrases, assignments],
  ];

  return kinds.flatMap(([kind, makers, settings]) =>
    Array.from({ length: perKind }, () => {
      const secret = makers[below(makers.length)]?.() ?? "";
      const [before = "", ...after] = (settings[below(settings.length)] ?? "").split("@");
      return { kind, secret, text: before + secret + after.join("@") };
    }),
  );
}

/** A secret counts as leaked if any six of its characters in a row are left. */
export function isLeaked({ text, secret }: Sample, redacted: string): boolean {
  const setting = text.replace(secret, "");
  for (let start = 0; start + 6 <= secret.length; start++) {
    const piece = secret.slice(start, start + 6);
    if (redacted.includes(piece) && !setting.includes(piece)) return true;
  }
  return false;
}
