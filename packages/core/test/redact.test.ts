import { redact } from "@amk/core/redact";
import fc from "fast-check";
import { expect, test } from "vitest";

// Put together here, so that no scanner takes this file for a leak.
const body = "a1B2c3D4e5F6g7H8i9J0".repeat(2);
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

test.each([
  [`const API_KEY = "sk-${body}"`, 'const API_KEY = "[REDACTED]"'],
  ['def connect(password="hunter2")', 'def connect(password="[REDACTED]")'],
  ['def connect(password: str = "open sesame")', 'def connect(password: str = "[REDACTED]")'],
  ["export DB_PASSWORD=swordfish && make", "export DB_PASSWORD=[REDACTED] && make"],
  ["db:\n  password: swordfish\n  port: 5432", "db:\n  password: [REDACTED]\n  port: 5432"],
  ['{"client_secret": "tr0ub4dor"}', '{"client_secret": "[REDACTED]"}'],
  [String.raw`"{\"password\":\"hunter2\"}"`, String.raw`"{\"password\":\"[REDACTED]\"}"`],
  [`client_secret: u1${body}`, "client_secret: [REDACTED]"],
  [`apiKey = "+${body}"`, 'apiKey = "[REDACTED]"'],
  [`STRIPE_KEY=${"52590727f".repeat(4)}`, "STRIPE_KEY=[REDACTED]"],
  ["password: open-the-door", "password: [REDACTED]"],
  ["Server=db;Password=swordfish;Port=1", "Server=db;Password=[REDACTED];Port=1"],
  ["<password>hunter2</password>", "<password>[REDACTED]</password>"],
  ["the password is hunter2.", "the password is [REDACTED]."],
  ["deploy --api-key abc123def", "deploy --api-key [REDACTED]"],
  ["mysql -u root -phunter2 shop", "mysql -u root -p[REDACTED] shop"],
  ...[
    "echo hunter2 | sudo -S make install",
    "gh secret set DEPLOY --body hunter2",
    "wrangler secret put DEPLOY <<< hunter2",
    "mongosh -u app -p hunter2 shop",
    "az login -u me -p hunter2",
    "sqlcmd -U sa -P hunter2",
    "keytool -list -storepass hunter2",
    "htpasswd -b .htpasswd user1 hunter2",
    "vault login hunter2",
    'curl -b "session=hunter2" localhost',
  ].map((command) => [command, command.replace("hunter2", "[REDACTED]")]),
  ["curl -u admin:hunter2 localhost", "curl -u admin:[REDACTED] localhost"],
  ["postgres://app:p@ss!@db:5432/shop", "postgres://app:[REDACTED]@db:5432/shop"],
  [`https://x.test/?token=${body}&page=2`, "https://x.test/?token=[REDACTED]&page=2"],
  ["postgres://u:p@ss/w0rd@host/db", "postgres://u:[REDACTED]@host/db"],
  ["postgres://u:p/ss@w0rd@db.test/shop", "postgres://u:[REDACTED]@db.test/shop"],
  ["https://u:hunter2@npm.test/left-pad@1.0.0", "https://u:[REDACTED]@npm.test/left-pad@1.0.0"],
  ["https://u:hunter2@registry/@amk/core", "https://u:[REDACTED]@registry/@amk/core"],
  ["**Password:** `S3cr3tPw9`", "**Password:** `[REDACTED]`"],
  ["- **API key**: S3cr3tPw9.", "- **API key**: [REDACTED]."],
  ["| password | S3cr3tPw9 |", "| password | [REDACTED] |"],
  ["| `DB_PASSWORD`   | `S3cr3tPw9` | staging |", "| `DB_PASSWORD`   | `[REDACTED]` | staging |"],
  [
    `aws configure set aws_secret_access_key ${body}/+x`,
    "aws configure set aws_secret_access_key [REDACTED]",
  ],
  ["ENV SECRET_KEY swordfish\nRUN make", "ENV SECRET_KEY [REDACTED]\nRUN make"],
  ["- name: DB_PASSWORD\n  value: swordfish", "- name: DB_PASSWORD\n  value: [REDACTED]"],
  ['- name: DB_PASSWORD\r\n  value: "open sesame"', '- name: DB_PASSWORD\r\n  value: "[REDACTED]"'],
  ['{"name": "API_KEY", "value": "hunter2"}', '{"name": "API_KEY", "value": "[REDACTED]"}'],
  ["login me password S3cr3tPw9", "login me password [REDACTED]"],
  ["machine x.test\n  login me\n  password swordfish", "machine x.test\n  login me\n  password [REDACTED]"],
  ["Authorization: Basic dXNlcjpwYXNz", "Authorization: Basic [REDACTED]"],
  [`use ghp_${body}, then`, "use [REDACTED], then"],
  [`AKIA${"Q7".repeat(8)}`, "[REDACTED]"],
  [`eyJ${body}.eyJ${body}.${body}`, "[REDACTED]"],
  [`key:\n${pem("BEGIN")}\n${body}\n${body}\n${pem("END")}\ndone`, "key:\n[REDACTED]\ndone"],
  [`${pem("BEGIN")}\n${body}\n${body}\n\nIt was cut off.`, "[REDACTED]\n\nIt was cut off."],
])("takes the secret out of %j", (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test.each([
  "def login(password: str)",
  "token = get_token()",
  "login(user, password=password, token=self.token)",
  "function sign(secret: Uint8Array, apiKey?: string): Token",
  "const secret = process.env.JWT_SECRET;",
  'password = os.environ["DB_PASSWORD"]',
  'PASSWORD_FIELD = "password"',
  'labels = { password: "Enter your password" }',
  'print("password: " + masked)',
  'if token == "identifier":',
  'token = "comma"',
  "ADD_ENCRYPTION_KEY = 0xc0506617",
  "the widget identified by `selector`",
  "secret: u64, SORT_KEY=name2",
  '"Server=db;Password=" + password',
  "API_KEY=${API_KEY} max_tokens=4096",
  "postgres://app:${PASSWORD}@db/shop",
  "http://localhost:4873/@amk/core",
  "**Password:** required, and **token:** `string`",
  "| password | varchar(255) |\n| password | Argon2id |\n| secret | `S3_SECRET_KEY` |",
  "ENV SECRET_KEY $SECRET_KEY\nENV PASSWORD_FILE /run/pw1",
  "The ENV SECRET_KEY line comes first",
  "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db",
  '{ name: "password", value: typed }',
  "The machine needs login and password fields, and the login page password field is hidden",
  "type line struct {\n\tmachine  string\n\tlogin    string\n\tpassword string\n}",
  "Authorization: Bearer <token>",
  "The password is required, and the token is expired.",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "id 123e4567-e89b-12d3-a456-426614174000",
  ".sk-folding-cube-animation-delay",
  `if (line === "${pem("BEGIN")}") return parsePrivateKeyFromLines(lines);`,
])("leaves %j alone", (text) => {
  expect(redact(text)).toBe(text);
});

test("finds a token whatever surrounds it", () => {
  const property = fc.property(fc.string(), fc.string(), (before, after) => {
    expect(redact(`${before} ghp_${body} ${after}`)).not.toContain(body);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
