import { queryTerms, tokenize } from "../search/tokenize.js";

/** The names of a job, and the products that do it, of which a project usually has one. A product may have several jobs. */
const GROUPS = `package manager: npm pnpm yarn bun
  package manager: pip poetry pipenv uv conda pdm hatch
  test runner, test framework, unit tests: jest vitest mocha jasmine ava karma
  test runner, test framework, unit tests: pytest unittest nose
  test runner, test framework, unit tests: rspec minitest
  e2e, end-to-end tests, browser tests: cypress playwright selenium puppeteer webdriverio
  bundler, build tool: webpack vite rollup esbuild parcel turbopack rspack browserify gulp grunt
  linter, lint: eslint tslint biome oxlint jshint
  formatter, formatting: prettier biome dprint
  formatter, formatting: black ruff yapf autopep8
  linter, lint: flake8 ruff pylint
  type checker: mypy pyright
  build tool, build system: maven gradle bazel ant sbt
  monorepo tool: lerna turborepo nx
  database, db: postgres postgresql mysql mariadb sqlite mongodb mongo oracle dynamodb cockroachdb cassandra firestore
  cache: redis memcached valkey
  queue, message broker: kafka rabbitmq sqs nats pulsar activemq
  job queue, background jobs: celery rq dramatiq sidekiq resque bullmq
  search engine: elasticsearch opensearch solr algolia meilisearch typesense
  warehouse: redshift bigquery snowflake clickhouse databricks
  orm: prisma sequelize typeorm drizzle knex mongoose
  hosting, cloud provider: aws gcp azure heroku vercel netlify fly.io digitalocean hetzner cloudflare
  orchestrator: kubernetes nomad ecs swarm
  infrastructure: terraform pulumi cloudformation opentofu cdk
  reverse proxy, web server: nginx apache caddy traefik haproxy
  ci: jenkins circleci travis github gitlab buildkite teamcity bitbucket
  monitoring, metrics: datadog prometheus relic dynatrace
  error tracking, error reporting: sentry bugsnag rollbar honeybadger
  email provider: sendgrid mailgun ses postmark mandrill
  payment provider: stripe paypal braintree adyen paddle
  identity provider, auth provider: auth0 keycloak okta cognito clerk
  issue tracker, tickets: jira linear trello asana youtrack
  chat: slack discord zulip mattermost
  wiki: confluence notion
  frontend framework, ui framework: react vue angular svelte ember jquery
  state management: redux zustand mobx jotai recoil vuex pinia
  web framework: express fastify koa hono nestjs
  web framework: django flask fastapi
  css framework, styling: tailwind bootstrap sass styled-components
  date library: moment date-fns dayjs luxon
  validation library: joi zod yup valibot
  base image: alpine debian ubuntu centos
  editor, ide: vim neovim emacs zed vscode intellij
  indentation, indent: tabs spaces
  default branch: main master trunk`;

/** Projects often use several of these side by side. */
const OFTEN_TOGETHER = `javascript typescript python ruby java kotlin scala rust golang php elixir swift c++ c#
  rest graphql grpc soap trpc
  json yaml toml xml csv parquet protobuf avro`;

const linesOf = (text: string) => text.split("\n").map((line) => line.trim().split(": "));
const TOGETHER: Group[] = linesOf(OFTEN_TOGETHER).map(([names = ""]) => names.split(" "));
const JOBS = new Map<Group, string[]>(
  linesOf(GROUPS).map(([jobs = "", names = ""]) => [names.split(" "), jobs.split(", ")]),
);
const ALL = [...JOBS.keys(), ...TOGETHER];

export type Group = readonly string[];

let allProducts: ReadonlySet<string> | undefined;

export function groupsOf(words: readonly string[]): Group[] {
  const known = (allProducts ??= new Set(ALL.flat()));
  const names = words
    .map((word) => (word === "Go" ? "golang" : word.toLowerCase()))
    .filter((name) => known.has(name));
  return names.length === 0 ? [] : ALL.filter((group) => names.some((name) => group.includes(name)));
}

export const isExclusive = (group: Group): boolean => !TOGETHER.includes(group);

export const jobTerms = (group: Group): string[] => (JOBS.get(group) ?? []).flatMap(tokenize);

let jobNames: [products: Group, jobs: string[][]][] | undefined;

/** Each job that `terms` name, such as "package manager", with the products that do it. */
export function jobsIn(terms: readonly string[]): { terms: string[]; products: Group }[] {
  jobNames ??= [...JOBS].map(([products, jobs]) => [products, jobs.map(queryTerms)]);
  return jobNames.flatMap(([products, jobs]) => {
    const named = jobs.find((job) => job.every((term) => terms.includes(term)));
    return named ? [{ terms: named, products }] : [];
  });
}

/** The search terms of the products that could take the place of those among `words`. */
export function alternativeTerms(words: readonly string[]): string[] {
  return groupsOf(words).flatMap((group) => group.flatMap((name) => tokenize(name).slice(0, 1)));
}
