import { valueRule } from "./rule.js";
import { looksGenerated, mixesLettersAndDigits } from "./values.js";

/** Each format as the prefix that gives it away and the pattern of what follows. */
const FORMATS: readonly [prefix: string, rest: string][] = [
  ["sk-", String.raw`[\w-]{20,}`], // OpenAI, Anthropic and their imitators
  ["[sr]k_(?:live|test)_|whsec_", String.raw`[\w+/=]{16,}`], // Stripe
  ["gh[pousr]_|github_pat_", String.raw`\w{20,}`],
  ["gl(?:pat|dt|rt|ptt|cbt|oas)-", String.raw`[\w-]{20,}(?:\.\w+)*`], // GitLab
  ["xox[abeoprs]-|xapp-", String.raw`[\w-]{10,}`], // Slack
  ["AKIA|ASIA|ABIA|ACCA", String.raw`[A-Z\d]{16}\b`], // AWS
  ["AIza|GOCSPX-|ya29\\.", String.raw`[\w-]{24,}(?:\.[\w-]+)*`], // Google
  ["npm_|hf_|gsk_|r8_|xai-|pplx-", String.raw`[A-Za-z\d]{30,}`], // npm and model providers
  ["pypi-Ag", String.raw`[\w-]{40,}`],
  ["SG\\.", String.raw`[\w-]{16,64}\.[\w-]{16,}`], // SendGrid
  ["do[opr]_v1_|shp(?:at|ca|pa|ss)_|sbp_|dapi", String.raw`[a-f\d]{32,}`], // DigitalOcean, Shopify, Supabase, Databricks
  [
    "sb_secret_|lin_api_|ntn_|nfp_|glsa_|glc_|sntry[su]_|tskey-|PMAK-|ATATT|dckr_pat_",
    String.raw`[\w=+/-]{24,}`,
  ],
  ["hv[sb]\\.|dp\\.(?:pt|st|sa)\\.|sq0(?:atp|csp)-", String.raw`[\w.-]{22,}`], // Vault, Doppler, Square
  ["AGE-SECRET-KEY-1", String.raw`[A-Z\d]{50,}`],
  ["eyJ", String.raw`[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]`], // JSON Web Tokens
];

// A token may directly follow an escape, as in a JSON string's `\n` or a URL's `%3D`.
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const TOKEN = FORMATS.map(([prefix, rest]) => `(?:${prefix})${rest}`).join("|");

/** Tokens that their issuers mark with a prefix. A name that merely starts the same way reads as words. */
export const tokenFormats = valueRule(
  new RegExp(FORMATS.map(([prefix]) => prefix).join("|")),
  new RegExp(`${START}(?<value>${TOKEN})`, "g"),
  (value) =>
    !/^(?:sk|xai|tskey)-|^(?:ntn|nfp|glc)_/.test(value) ||
    mixesLettersAndDigits(value) ||
    looksGenerated(value),
);
