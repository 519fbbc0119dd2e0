import { valueRule, type Rule } from "./rule.js";
import { isPlaceholder, looksGenerated, mixesLettersAndDigits, TYPE_OR_CONSTANT } from "./values.js";

const isLiteral = (value: string) => !isPlaceholder(value) && !/^pass(?:word|wd)?$/i.test(value);
const isOpaque = (value: string) =>
  !isPlaceholder(value) && (mixesLettersAndDigits(value) || looksGenerated(value));

/** Secrets known by where they stand: in a URL, a header or a command line. */
export const credentials: readonly Rule[] = [
  // scheme://user:PASS@WO/RD@host. After a real host, which has a dot or a port, an `@` belongs to the path.
  valueRule(
    /:\/\/[^\s/:]{0,100}:/,
    /:\/\/[^\s/:"'<>[\]]{0,100}:(?!\d*[/?#,])(?<value>[^\s"'<>@:]{1,100}(?:@(?!localhost\/)[^\s"'<>@:.,=]{1,100}(?<!\/)){1,4})(?=@[\w[${-])(?!@[^\s"'<>/]{0,200}@)/g,
    isLiteral,
  ),
  // scheme://user:PASSWORD@host, where digits before a slash are a port instead.
  valueRule(
    /:\/\/[^\s/:]{0,100}:/,
    /:\/\/[^\s/:"'<>[\]]{0,100}:(?!\d*[/?#,])(?<value>[^\s"'<>/]{1,200}(?=@[\w[${-])|[^\s"'<>@:]{1,200}(?=@\w))/g,
    isLiteral,
  ),
  // Webhooks, whose address is the secret.
  valueRule(
    /hooks\.slack\.com|\/api\/webhooks\/|telegram\.org\/bot/,
    /(?:hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|telegram\.org\/bot(?=\d))(?<value>[\w/:-]{20,})/g,
    isOpaque,
  ),
  valueRule(
    /authorization/i,
    /authorization[\\"'\]]{0,3} ?[:=,] {0,3}[\\"'`]{0,2}(?<scheme>(?:basic|bearer|token|bot|apikey|negotiate|ntlm) {1,3})?(?<value>[\w.~+/:|-]{6,}=*)/gi,
    (value, { scheme }, following) =>
      !following.startsWith("(") &&
      (isOpaque(value) || (scheme !== undefined && /=$|[a-z][A-Z].*[a-z][A-Z]/.test(value.slice(0, 200)))),
  ),
  valueRule(/bearer /i, /\bbearer {1,3}(?<value>[\w.~+/|-]{16,}=*)/gi, isOpaque),
  valueRule(/cookie: /i, /\bcookie: (?<value>[\w.-]{1,60}=[^\n"'`\\]{8,})/gi, looksGenerated),
  // Server=db;Password=PASSWORD, where even a plain word is no variable.
  valueRule(/;(?:password|pwd)=/i, /;(?:password|pwd)=(?<value>[^\s;"'`]{1,200})/gi, isLiteral),
  // A .netrc: machine HOST login NAME password PASSWORD. Without the host, a plain word is taken for prose.
  valueRule(
    /\spassword\s/,
    /(?<host>\b(?:machine\s{1,40}\S{1,200}|default)\s{1,40})?\b(?:login\s{1,40}(?!(?:and|or|with|without|by|via|using|the)\s)\S{1,100}\s{1,40}|(?<=\bmachine [\w-]{1,60}\.[\w.-]{1,100}\s{1,40}))password[ \t]{1,40}"?(?<value>[^\s"`]+)/g,
    (value, { host }) =>
      isLiteral(value) &&
      !TYPE_OR_CONSTANT.test(value) &&
      (host?.startsWith("machine") === true || isOpaque(value)),
  ),
  // auth=("user", "PASSWORD"), new NetworkCredential("user", "PASSWORD"), smtp.login("user", "PASSWORD")
  valueRule(
    /(?:auth|credentials?|login) ?=? ?\(/i,
    /(?:auth ?= ?|basic_?auth|digestauth|credentials?|\blogin)\(\s{0,40}["'][^"'\n]{1,100}["'],\s{0,40}["'](?<value>[^\s"']{6,200})(?=["'])/gi,
    isOpaque,
  ),
  // echo PASSWORD | docker login --password-stdin
  valueRule(
    /-stdin|--with-token|sudo -S|secret (?:set|put)/,
    /\b(?:echo|printf) (?:-n )?["']?(?<value>[^\s"'|]{1,4000})(?=["']? ?\|[^\n|]{0,200}(?:--password-stdin|--with-token|sudo -S|secret (?:set|put)))/g,
    isLiteral,
  ),
  // gh secret set NAME --body VALUE, wrangler secret put NAME <<< VALUE, sudo -S make <<< PASSWORD
  valueRule(
    /secret (?:set|put)|sudo -S|-stdin/,
    /(?:secret (?:set|put)[^\n|;&]{0,200}? (?:--body|--value|-b)[ =]|(?:secret (?:set|put)|sudo -S|--password-stdin)[^\n|;&]{0,200}?<<< ?)["']?(?<value>[^\s"'`]+)/g,
    isLiteral,
  ),
  // vault login TOKEN, htpasswd -b FILE USER PASSWORD, curl -b NAME=VALUE
  valueRule(
    /vault login|htpasswd|curl /,
    /(?:\bvault login (?![-\w]{1,40}=)|\bhtpasswd -\w{0,5}b\w{0,5} (?:[^\s|;&]{1,200} ){1,2}(?=[^\s|;&]{1,200}(?:$|\s{0,5}[\n|;&>]))|\bcurl [^\n|;&]{0,300}?(?<= )(?:-b|--cookie) ["']?[\w.-]{1,60}=)["']?(?<value>[^\s"'`]+)/g,
    isOpaque,
  ),
  // curl -u user:PASSWORD
  valueRule(
    /curl /,
    /(?<= (?:-u|--user|--proxy-user)[ =]["']?)[\w.@-]{0,100}:(?!\d+\b)(?<value>[^\s"']+)/g,
    isLiteral,
  ),
  // mysql -pPASSWORD, sshpass -p PASSWORD, docker login -p PASSWORD, redis-cli -a PASSWORD
  valueRule(
    /mysql|mariadb|sshpass|docker login|redis-cli/,
    /(?:(?:mysql|mariadb)[^\n|;&]{0,120}? -p|(?:sshpass|docker login)[^\n|;&]{0,120}? -p ?|redis-cli[^\n|;&]{0,120}? -a )["']?(?<value>[^\s"'`]+)/g,
    isLiteral,
  ),
  // mongosh -p PASSWORD, az login -p PASSWORD, sqlcmd -P PASSWORD, keytool -storepass PASSWORD
  valueRule(
    /mongo|login |sqlcmd|zip |ldap|-(?:\w{0,4}store|key)pass /,
    /(?:(?<![\w/:=-])(?:(?:mongo(?:sh|dump|restore|import|export)|(?:az|oc|cf|podman|registry|skopeo) login)(?= )[^\n|;&]{0,120}? -p|(?:sqlcmd|zip|unzip)(?= )[^\n|;&]{0,120}? -P|ldap\w{3,6}(?= )[^\n|;&]{0,120}? -w)| -(?:\w{0,4}store|key)pass) ["']?(?<value>[^\s"'`-][^\s"'`]*)/g,
    isLiteral,
  ),
];
