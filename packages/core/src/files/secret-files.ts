const ALWAYS_SECRET = [
  /^\.env/,
  /\.env$/,
  /\.(pem|key|p8|p12|pfx|jks|keystore|kdbx|ppk|gpg|keytab|ovpn|tfvars)$/,
  /\.tfstate(\.|$)/,
  /\.tfvars\.json$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd)$/,
];

const SECRET_UNLESS_SOURCE = /^kubeconfig|\.kubeconfig$|secret|credential|^service[-_]?account|^passwords?\b/;

const SOURCE_EXTENSIONS = new Set(
  `bash c cc cjs clj cljc cljs cpp cs css cts cxx dart erl ex exs go gql graphql groovy h hh hpp hrl hs html
   java jl js jsx kt kts lua m md mdx mjs ml mli mm mts php pl pm proto ps1 psm1 py pyi r rb rs rst scala scss
   sh sol sql svelte swift tf ts tsx vue zig`.split(/\s+/),
);

/** Whether a file's name says that it holds secrets. amk never opens such a file, whatever else asks. */
export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  if (ALWAYS_SECRET.some((pattern) => pattern.test(name))) return true;
  return SECRET_UNLESS_SOURCE.test(name) && !SOURCE_EXTENSIONS.has(name.slice(name.lastIndexOf(".") + 1));
}
