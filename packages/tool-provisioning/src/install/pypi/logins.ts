import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** A policy holds no secrets, so a user's login for its mirror comes from their own index on that host. */
export function withLoginOf(indexes: readonly string[], mirror: string): string {
  const url = new URL(mirror);
  const own = indexes
    .filter((index) => URL.canParse(index))
    .map((index) => new URL(index))
    .find(({ origin, username }) => origin === url.origin && username !== "");
  return own ? Object.assign(url, { username: own.username, password: own.password }).href : mirror;
}

/** For amk's own requests to an index, the login that pip would find in `.netrc`. */
export function withNetrcLogin(index: string): URL {
  const url = new URL(index);
  const { NETRC } = process.env;
  const file = (NETRC ? [NETRC] : [".netrc", "_netrc"].map((name) => join(homedir(), name))).find(existsSync);
  if (url.username !== "" || !file) return url;

  const machines = readFileSync(file, "utf8")
    .replace(/^[ \t]*#.*/gm, "")
    .split(/(?:^|\s)(?=machine\s|default\s)/);
  const machine = machines.find((each) => valueOf("machine", each) === url.hostname) ?? "";
  url.username = encodeURIComponent(valueOf("login", machine));
  url.password = encodeURIComponent(valueOf("password", machine));
  return url;
}

function valueOf(key: string, machine: string): string {
  const [, quoted, bare] = new RegExp(`(?:^|\\s)${key}\\s+(?:"([^"]*)"|(\\S+))`).exec(machine) ?? [];
  return quoted ?? bare ?? "";
}
