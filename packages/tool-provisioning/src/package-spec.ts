import { PackageURL } from "packageurl-js";

export const ECOSYSTEMS = ["npm", "pypi"] as const;
export type Ecosystem = (typeof ECOSYSTEMS)[number];

/** One version of one package. */
export interface Release {
  ecosystem: Ecosystem;
  name: string;
  version: string;
}

/** What to install. Only PyPI has extras. */
export interface PackageSpec extends Release {
  extras: string[];
}

export const SPEC_FORMS = "npm:NAME@1.2.3 or pypi:NAME==1.2.3, with an exact version";

// Nothing that these admit can be taken for an option, a path, a URL or a range.
const NPM_SPEC = /^npm:((?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*)@(\d+\.\d+\.\d+(?:-[a-z\d.-]+)?)$/i;
const PYPI_SPEC = /^pypi:([a-z\d](?:[\w.-]*[a-z\d])?)(?:\[([a-z\d][\w,.-]*)\])?==(\d[a-z\d.!+]*)$/i;
const ARCHIVE = /\.(tgz|tar|gz|whl|zip)$/i;
const MAX_SPEC_LENGTH = 256;

export function parseSpec(text: string): PackageSpec | undefined {
  if (text.length > MAX_SPEC_LENGTH || ARCHIVE.test(text)) return undefined;
  const [, npmName, npmVersion] = NPM_SPEC.exec(text) ?? [];
  if (npmName && npmVersion) return { ecosystem: "npm", name: npmName, version: npmVersion, extras: [] };

  const [, name, extras = "", version] = PYPI_SPEC.exec(text) ?? [];
  if (!name || !version) return undefined;
  return { ecosystem: "pypi", name: pypiName(name), version, extras: extras.split(",").filter(Boolean) };
}

/** As its package manager takes it. */
export function requirementOf({ ecosystem, name, version, extras }: PackageSpec): string {
  if (ecosystem === "npm") return `${name}@${version}`;
  return `${name}${extras.length > 0 ? `[${extras.join(",")}]` : ""}==${version}`;
}

/** PyPI takes `Foo_Bar` and `foo.bar` for the same project. */
export function pypiName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

export function purlOf({ ecosystem, name, version }: Release): string {
  const slash = name.indexOf("/");
  const scope = slash < 0 ? undefined : name.slice(0, slash);
  return new PackageURL(ecosystem, scope, name.slice(slash + 1), version, undefined, undefined).toString();
}

export function isSamePackage(one: Release, other: Release): boolean {
  return one.ecosystem === other.ecosystem && one.name === other.name;
}
