import { basename, extname } from "node:path";

const ALWAYS_SECRET = [
  /^\.env/,
  /\.env$/,
  /\.(pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|gpg|keytab|ovpn|tfvars)(~|\.(bak|backup|old|orig))?$/,
  /\.tfstate(\.|$)/,
  /\.tfvars\.json$/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd)$/,
];

const SECRET_UNLESS_SOURCE = [
  /secret|credential|^service[-_]?account|^passwords?\b/,
  /^kubeconfig|\.kubeconfig$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
];

/** Tools keep their keys and logins here under plain names, such as `config`. */
const SECRET_PLACES = /(^|\/)(\.(ssh|gnupg|kube|aws|azure|secrets?)\/|\.docker\/config\.json$)/;

const SOURCE_EXTENSIONS = new Set(
  `astro bash c cc cjs clj cljc cljs cpp cs css cts cxx dart elm erl ex exs fs go gql graphql groovy h hh hpp hrl hs html
   java jl js jsx kt kts lua m md mdx mjs ml mli mm mts nim php pl pm proto ps1 psm1 py pyi r rb rs rst sc scala scss
   sh sol sql svelte swift tf ts tsx vb vue zig
   cshtml haml jsp pug razor slim`.split(/\s+/),
);

/** A template is judged as what it renders: `password.html.erb` is a page, and `secrets.yml.erb` is not. */
const TEMPLATE_ENDING = /\.(eex|ejs|erb|hbs|heex|j2|jinja2?|liquid|mustache|tmpl|tpl|twig)$/;

/** Whether a file's name or place says that it holds secrets. amk never opens such a file, whatever else asks. */
export function isSecretFile(path: string): boolean {
  const name = basename(path).toLowerCase();
  if (ALWAYS_SECRET.some((pattern) => pattern.test(name))) return true;
  if (SOURCE_EXTENSIONS.has(extname(name.replace(TEMPLATE_ENDING, "")).slice(1))) return false;
  return SECRET_PLACES.test(path) || SECRET_UNLESS_SOURCE.some((pattern) => pattern.test(name));
}
