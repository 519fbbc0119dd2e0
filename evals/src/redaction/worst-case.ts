import { redact } from "@amk/core/redact";

/** The starts of secrets, and the characters that continue one. Repeated, they make a careless pattern backtrack. */
const OPENINGS = [
  ...'password|password=|password: |password="|<password>|--password |the token is |secret_key\\"'.split("|"),
  ..."sk-|eyJ|SG.|AIza|glpat-|https://a:|Authorization: |Bearer |Cookie: a=|curl -u |mysql ".split("|"),
  ..."**password:** ,| password | ,ENV SECRET ,name: secret\nvalue: ,machine a login a password ,pg://a:a@".split(
    ",",
  ),
  ...`define('secret', '|<a key="secret" b="c" |<a key="secret">|<key>secret</key><string>|password:\n`.split(
    "|",
  ),
  ..."token for |a1b2c3 as the password |password from |密码是|password,a\n|echo a --password-stdin ".split(
    "|",
  ),
  ["-----BEGIN", "PRIVATE KEY-----"].join(" "),
];
const FILLERS = ["a", "aB1", " ", "a.", "\\", "\n", "a:"];

const MEGABYTE = 1_000_000;

export function worstCase(): { texts: number; growth: number; slowestMs: number } {
  const makers = OPENINGS.flatMap((opening) => [
    (length: number) => "".padEnd(length, opening),
    ...FILLERS.flatMap((filler) => [
      (length: number) => opening.padEnd(length, filler),
      (length: number) => "".padEnd(length, opening + filler),
    ]),
  ]);
  const times = makers.map((make) => ({
    short: timeOf(make(MEGABYTE / 64)),
    long: timeOf(make(MEGABYTE / 8)),
  }));
  return {
    texts: makers.length,
    // A tenth of a millisecond is within the clock's noise.
    growth: Math.max(...times.map(({ short, long }) => long / Math.max(short, 0.1))),
    slowestMs: 8 * Math.max(...times.map(({ long }) => long)),
  };
}

/** Processor time, which other programs on the machine disturb less than the clock's. */
function timeOf(text: string): number {
  const runs = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    redact(text);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...runs);
}
