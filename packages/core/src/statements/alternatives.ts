import { tokenize } from "../search/tokenize.js";

/** Products that do the same job, of which a project usually has one. A name may be in several groups. */
const GROUPS = `npm pnpm yarn bun
  pip poetry pipenv uv conda pdm hatch
  jest vitest mocha jasmine ava karma
  pytest unittest nose
  rspec minitest
  cypress playwright selenium puppeteer webdriverio
  webpack vite rollup esbuild parcel turbopack rspack browserify gulp grunt
  eslint tslint biome oxlint jshint
  prettier biome dprint
  black ruff yapf autopep8
  flake8 ruff pylint
  mypy pyright
  maven gradle bazel ant sbt
  lerna turborepo nx
  postgres postgresql mysql mariadb sqlite mongodb mongo oracle dynamodb cockroachdb cassandra firestore
  redis memcached valkey
  kafka rabbitmq sqs nats pulsar activemq
  celery rq dramatiq sidekiq resque bullmq
  elasticsearch opensearch solr algolia meilisearch typesense
  redshift bigquery snowflake clickhouse databricks
  prisma sequelize typeorm drizzle knex mongoose
  aws gcp azure heroku vercel netlify fly.io digitalocean hetzner cloudflare
  kubernetes nomad ecs swarm
  terraform pulumi cloudformation opentofu cdk
  nginx apache caddy traefik haproxy
  jenkins circleci travis github gitlab buildkite teamcity bitbucket
  datadog prometheus relic dynatrace
  sentry bugsnag rollbar honeybadger
  sendgrid mailgun ses postmark mandrill
  stripe paypal braintree adyen paddle
  auth0 keycloak okta cognito clerk
  jira linear trello asana youtrack
  slack discord zulip mattermost
  confluence notion
  react vue angular svelte ember jquery
  redux zustand mobx jotai recoil vuex pinia
  express fastify koa hono nestjs
  django flask fastapi
  tailwind bootstrap sass styled-components
  moment date-fns dayjs luxon
  joi zod yup valibot
  alpine debian ubuntu centos
  vim neovim emacs zed vscode intellij
  tabs spaces
  main master trunk`;

/** Projects often use several of these side by side. */
const OFTEN_TOGETHER = `javascript typescript python ruby java kotlin scala rust golang php elixir swift c++ c#
  rest graphql grpc soap trpc
  json yaml toml xml csv parquet protobuf avro`;

const linesOf = (text: string) => text.split("\n").map((line) => line.trim().split(" "));
const TOGETHER: Group[] = linesOf(OFTEN_TOGETHER);
const ALL = [...linesOf(GROUPS), ...TOGETHER];

export type Group = readonly string[];

export function groupsOf(words: readonly string[]): Group[] {
  const names = words.map((word) => (word === "Go" ? "golang" : word.toLowerCase()));
  return ALL.filter((group) => names.some((name) => group.includes(name)));
}

export const isExclusive = (group: Group): boolean => !TOGETHER.includes(group);

/** The search terms of the products that could take the place of those among `words`. */
export function alternativeTerms(words: readonly string[]): string[] {
  return groupsOf(words).flatMap((group) => group.flatMap((name) => tokenize(name).slice(0, 1)));
}
