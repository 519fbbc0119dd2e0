import type { Release } from "../../package-spec.js";

const PUBLIC_REGISTRY = /^https?:\/\/registry\.npmjs\.org\//;
const VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;

/** A package and the address of its archive, as a lockfile gives them. */
export interface Claim extends Omit<Release, "ecosystem"> {
  resolved?: string;
}

/**
 * Whether an archive is the registry's own for that name and version. The registry is believed. A package's
 * shrinkwrap is not: `pinner` could give any name to any address, and so to a package that is denied.
 */
export function isFromRegistry({ name, version, resolved }: Claim, pinner: Claim | undefined): boolean {
  // npm then fetches `name@version`, where the version could be an address too.
  if (resolved === undefined) return VERSION.test(version);
  if (!/^https?:/.test(resolved)) return false;
  if (!pinner) return true;

  const address = plain(resolved);
  const registry = PUBLIC_REGISTRY.exec(address)?.[0] ?? registryOf(pinner);
  const prefix = `${registry}${name}/`;
  if (!registry || !VERSION.test(version) || !address.startsWith(prefix)) return false;

  // As npmjs names an archive, as Artifactory and GitLab do, and as GitHub does.
  const file = address.slice(prefix.length);
  const usual = [name.replace(/.*\//, ""), name].map((stem) => `-/${stem}-${version}.tgz`);
  return usual.includes(file) || file.replace(/\/[\da-f]+$/, "") === version;
}

/** What comes before the package's name in its archive's address. */
function registryOf({ name, resolved = "" }: Claim): string | undefined {
  const address = plain(resolved);
  const end = [`/${name}/-/`, `/${name}/`].map((part) => address.indexOf(part)).find((index) => index >= 0);
  return end === undefined ? undefined : address.slice(0, end + 1);
}

function plain(address: string): string {
  return URL.canParse(address) ? new URL(address).href.replaceAll("%40", "@").replace(/%2f/gi, "/") : "";
}
