import { isDiagnosis, isWords } from "./messages.ts";
import { type Span, spansOf } from "./spans.ts";

const ALPHANUMERIC = "[A-Za-z\\d]";
const HEX = "[A-Fa-f\\d]";
const UPPER = "[A-Z\\d]";
const URL_SAFE = "[\\w=-]";
const DOTTED = "[\\w=.-]";
const BASE64 = "[\\w+/=-]";

/** Tokens that are known by their start: the prefixes, the characters that follow, and the fewest of those. */
const PREFIXED: [prefixes: string, alphabet: string, fewest: number][] = [
  // Source hosting and CI
  ["ghp_ gho_ ghu_ ghs_ ghr_", ALPHANUMERIC, 30], // GitHub
  ["github_pat_", URL_SAFE, 30],
  ["glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glffct- glft- glimt- glagent- GR1348941", DOTTED, 20], // GitLab
  ["ATATT3 ATCTT3 ATBB", URL_SAFE, 30], // Atlassian, Bitbucket
  ["sgp_ CCIPAT_ bkua_", URL_SAFE, 40], // Sourcegraph, CircleCI, Buildkite
  ["pat. sat.", DOTTED, 66], // Harness
  ["API-", UPPER, 26], // Octopus Deploy
  // Package registries
  ["npm_ rubygems_ CLOJARS_ clojars_", ALPHANUMERIC, 36],
  ["pypi-AgE dckr_pat_ dckr_oat_", URL_SAFE, 20],
  ["AKCp cmVmd", ALPHANUMERIC, 56], // Artifactory
  // Models
  ["sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-", URL_SAFE, 20], // Anthropic, OpenAI, OpenRouter
  ["sk- hf_ api_org_ gsk_ r8_ xai- pplx-", ALPHANUMERIC, 30], // OpenAI, Hugging Face, Groq, Replicate, xAI, Perplexity
  ["ABSK bedrock-api-key-", BASE64, 28], // Amazon Bedrock
  // Clouds and hosting
  ["AIza GOCSPX-", URL_SAFE, 24], // Google
  ["ya29.", DOTTED, 20],
  ["LTAI", ALPHANUMERIC, 16], // Alibaba
  ["dop_v1_ doo_v1_ dor_v1_", HEX, 64], // DigitalOcean
  ["fo1_ fm1a_ fm1r_ fm2_", BASE64, 40], // Fly.io
  ["HRKU- tk-us- sha256~", URL_SAFE, 36], // Heroku, Scalingo, OpenShift
  ["pul- ico- pnu_ nfp_", ALPHANUMERIC, 32], // Pulumi, Infracost, Prefect, Netlify
  ["tskey-", URL_SAFE, 20], // Tailscale
  // Databases
  ["dapi sbp_", HEX, 32], // Databricks, Supabase
  ["pscale_tkn_ pscale_oauth_ pscale_pw_", DOTTED, 32], // PlanetScale
  // Stores of secrets
  ["hvs. hvb. hvr.", URL_SAFE, 24], // Vault
  ["dp.pt. dp.st. dp.sa. dp.ct.", DOTTED, 40], // Doppler
  ["ops_eyJ", BASE64, 100], // 1Password
  ["AGE-SECRET-KEY-1", UPPER, 50],
  // Monitoring
  ["glsa_ glc_ eyJrIjoi sntrys_ sntryu_", BASE64, 30], // Grafana, Sentry
  ["dt0c01.", DOTTED, 80], // Dynatrace
  ["NRAK- NRII-", ALPHANUMERIC, 27], // New Relic
  // Payments and shipping
  ["sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_", ALPHANUMERIC, 10], // Stripe
  ["sq0atp- sq0csp- EAAA", URL_SAFE, 22], // Square
  ["shpat_ shpca_ shppa_ shpss_ shippo_live_ shippo_test_", HEX, 32], // Shopify, Shippo
  ["FLWSECK- FLWSECK_TEST- FLWPUBK_TEST-", ALPHANUMERIC, 12], // Flutterwave
  ["EZAK EZTK duffel_live_ duffel_test_", URL_SAFE, 40], // EasyPost, Duffel
  // Messages and mail
  ["xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xoxe.xoxb- xoxe.xoxp- xapp-", URL_SAFE, 8], // Slack
  ["SG.", DOTTED, 60], // SendGrid
  ["xkeysib- SK", HEX, 32], // Brevo, Twilio
  ["EAAC EAAM", ALPHANUMERIC, 90], // Facebook
  // Other services
  ["lin_api_ ntn_ rdme_ p8e-", ALPHANUMERIC, 30], // Linear, Notion, ReadMe, Adobe
  ["PMAK- fio-u- figd_ s-s4t2ud- s-s4t2af-", URL_SAFE, 40], // Postman, Frame.io, Figma, 42
  ["sm_aat_ sm_pat_ sm_sat_", ALPHANUMERIC, 16], // SettleMint
  ["ZXlK", BASE64, 40], // A JSON Web Token in base64
];

/** Those whose start alone tells too little. */
const SHAPED = [
  /(?:eyJ[\w-]{8,}\.|ey[\w-]{16,}\.ey)[\w-]{2,}\.[\w.=-]*/, // JSON Web Token
  /(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b/, // AWS
  /[\w~.]{3}\dQ~[\w~.-]{30,}/, // Microsoft Entra
  /v1\.0-[a-f\d]{24}-[a-f\d]{100}/, // Cloudflare
  /\w{14}\.atlasv1\.[\w=-]{50,}/, // Terraform Cloud
  /s\.(?=[a-zA-Z]{0,23}\d)[A-Za-z\d]{24}\b/, // Vault before 1.10
  /A3(?:-[A-Z\d]{5,11}){5,6}/, // 1Password
  /pat\w{14}\.[a-f\d]{64}/, // Airtable
  /4b1d[A-Za-z\d]{38}\b/, // ClickHouse
  /\w{36}_mmk/, // MaxMind
  /\d{15,16}[|%][\w-]{27}/, // Facebook
  /\d{8,10}:AA[\w-]{33}/, // Telegram
  /(?:sc|ext|scauth|authress)_\w{5,30}\.\w{4,6}\.acc[\w-]{10,40}\.[\w+/=-]{30,}/, // Authress
];

const FORMS = [
  ...PREFIXED.map(([prefixes, alphabet, fewest]) => {
    const starts = prefixes.replaceAll(".", "\\.").replaceAll(" ", "|");
    return `(?:${starts})${alphabet}{${fewest},}`;
  }),
  ...SHAPED.map(({ source }) => source),
];
/** A token starts a word, or follows an escape as in "\n" or "%3D". */
const TOKEN = new RegExp(String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%[\dA-F]{2}))((?:${FORMS.join("|")})[\w-]*)`, "g");

const IN_PLACE = [
  /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/+-]+)/g,
  /(?:discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot|\.webhook\.office\.com\/webhookb2\/)([\w/:@-]+)/g,
  // Up to the last @, since a password may hold one.
  /:\/\/[^\s:/]{0,256}:([^\s/]{1,4096})(?=@)/g,
  /https?:\/\/([\w-]{32,256})(?=@)/g,
  /\bcookie: ?([\w.-]{1,100}=[^\n"']+)/gi,
  /_gitlab_session=(\w+)/g,
];
const AUTHORIZATION = String.raw`authorization\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?`;
const AFTER_SCHEME = [
  new RegExp(String.raw`${AUTHORIZATION}(?:basic|bearer|token|negotiate|apikey|bot) +([^\s"'\\]+)`, "gi"),
  /\bBearer ([\w.~+/=-]{16,})/g,
];
const WITHOUT_SCHEME = new RegExp(String.raw`${AUTHORIZATION}([^\s"'\\]+)`, "gi");

/** Secrets that show what they are, by their own form or by their place in a URL or header. */
export function inTokens(text: string): Span[] {
  return [
    ...spansOf([TOKEN, ...IN_PLACE], text),
    ...spansOf(AFTER_SCHEME, text, 0, (value) => !isDiagnosis(value)),
    ...spansOf([WITHOUT_SCHEME], text, 0, (value) => !isDiagnosis(value) && !isWords(value)),
  ];
}
