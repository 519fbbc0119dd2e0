import { redact } from "@amk/core/redact";
import { describe, expect, test } from "vitest";

// Put together here, so that no scanner takes this file for a leak.
const TOKENS = ["Zx81" + "kQp0Lm3vT9aB7cW2", "9f2c4e7a" + "1b3d5f60718293a4b5c6d7e8"];
const PASSWORDS = ["hunter2", "Summer2024!", "Tr0ub4dor&3", "S3cr3tPw9", ...TOKENS];

/** `§` stands for the secret. */
function expectRedacted(template: string, secrets: string[]) {
  const expected = template.replaceAll("§", "[REDACTED]");
  for (const secret of secrets) {
    expect(redact(template.replaceAll("§", () => secret))).toBe(expected);
  }
  expect(redact(expected)).toBe(expected);
}

describe("a password is found", () => {
  test("after a contraction", () => {
    expect(redact("My password's Xk9fQ2mZ7pLw")).toBe("My password's [REDACTED]");
  });

  test.each([
    "define('DB_PASSWORD', '§');",
    'System.setProperty("javax.net.ssl.keyStorePassword", "§");',
    'os.getenv("DB_PASSWORD", "§")',
    'os.environ.setdefault(\n    "SECRET_KEY",\n    "§",\n)',
    'set :db_password, "§"',
    '#define WIFI_PASSWORD "§"',
    "  storePassword '§'",
    '{:password "§"}',
    'password <- "§"',
    '[store setObject:@"§" forKey:@"password"]',
    '<add key="ApiKey" value="§"/>',
    '<add value="§" key="ApiKey" />',
    '<property name="password" type="string"\n   value="§"/>',
    '<meta-data android:name="com.maps.API_KEY" android:value="§"/>',
    '<input type="password" value="§">',
    '<entry key="db.password">§</entry>',
    '<setting name="ApiKey" serializeAs="String">\n  <value>§</value>\n</setting>',
    "<key>APIKey</key>\n<string>§</string>",
    "<param-name>password</param-name><param-value>§</param-value>",
    "<password>\n  §\n</password>",
    "<password><![CDATA[§]]></password>",
    '{"ParameterKey": "DbPassword", "ParameterValue": "§"}',
    String.raw`{\"name\":\"DB_PASSWORD\",\"value\":\"§\"}`,
    '{"value": "§", "name": "DB_PASSWORD"}',
    'name  = "DB_PASSWORD"\nvalue = "§"',
    'variable "db_password" {\n  type    = string\n  default = "§"\n}',
    "['name' => 'password', 'value' => '§']",
    "- value: §\n  name: DB_PASSWORD",
    'dotnet user-secrets set "Db:Password" "§"',
    "gh secret set DB_PASSWORD --body §",
    "echo § | docker login -u me --password-stdin",
    "Password:\n§",
    "Password:\r\n\r\n  §\r\nUser: me",
    "**Password:**\n```\n§\n```",
    "password: >-\n  §\nport: 1",
    'const password =\n  "§";',
    "pw: §",
    "Passwort: §",
    "Mot de passe : §",
    "contraseña: §",
    "Пароль: §",
    "密码：§",
    'senha = "§"',
    'the password is "§".',
  ])("even as a plain word in %j", (template) => expectRedacted(template, ["swordfish", ...PASSWORDS]));

  test.each([
    'run(["psql", "--password", "§"])',
    "INSERT INTO settings VALUES ('smtp_password', '§')",
    'source.setPassword("§");',
    'page.getByLabel("Password").fill("§")',
    'process.env.DB_PASSWORD ?? "§"',
    'requests.get(url, auth=("me", "§"))',
    "az keyvault secret set --name db-password --value §",
    "<td>Password</td><td>§</td>",
    "requirepass §",
    "password,§",
    "user,password,role\nann,§,admin\nbob,§,guest",
    "| Host | Password |\n| --- | --- |\n| db1 | `§` |",
    "## Password\n\n§\n",
    "The password for staging is:\n§",
    "What is the password?\n§",
    "log in with password § and look",
    "the password for the test user is §, I think",
    "set the admin password to §",
    "Password (staging): §",
    "use § as the password",
    "§ is the new password.",
    "change the password to §",
    "Das Passwort für die Datenbank lautet §.",
    "le mot de passe est §",
    "mi contraseña es §",
    "a senha do banco é §",
    "пароль от базы: §",
    "数据库密码是§，谢谢",
    "パスワードは§です",
    "비밀번호는 §입니다",
  ])("in %j", (template) => expectRedacted(template, PASSWORDS));
});

test("both the old password and the new one go", () => {
  expect(redact("change the password from hunter2 to swordfish.")).toBe(
    "change the password from [REDACTED].",
  );
});

test.each([
  "the token for staging §",
  "use this token § for staging",
  "Use this key: `§`",
  "here is the token for staging: §",
  "Token:\n§",
  'headers.set("X-Auth-Token", "§")',
  "proxy_set_header X-Api-Key §;",
  '<meta name="csrf-token" content="§">',
  "Der API-Schlüssel ist §",
  "вот токен §",
])("a token is found in %j", (template) => expectRedacted(template, TOKENS));

test.each([
  'fields = ["username", "password", "email"]',
  'fields = ("password1", "password2")',
  '("password", "Your password is too short")',
  "define('DB_PASSWORD', getenv('DB_PASSWORD'));",
  '<add key="ApiKey" value=""/><add key="Mode" value="fast"/>',
  '<add key="ApiKey" value="${API_KEY}"/>',
  '<string name="prompt_password">Passwort</string>',
  '<label id="password">Choose one</label>',
  "- name: DB_PASSWORD\n- name: MODE\n  value: fast",
  "if not password:\n    return\n",
  "password:\n  type: string",
  "Password:\nSorry, try again.",
  "The password is hashed with argon2id, and the token is base64url.",
  "I fixed the token bug in 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "The token fix is 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "The password check is in auth/login2.ts:41",
  "The secret is 256-bit, and the password ticket is AUTH-1234",
  "The token is parsed by readV2Header",
  "the password reset moved to v2.1.0",
  "We pass sha256sum to the key press handler",
  "Das Passwort ist erforderlich.",
  "pass: true",
  "| token | meaning |\n| --- | --- |\n| utf8mb4 | an encoding |",
])("leaves %j alone", (text) => expect(redact(text)).toBe(text));
