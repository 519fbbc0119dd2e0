import { supersedes } from "@amk/core/statements";
import { expect, test } from "vitest";

const pairs = (lines: string) =>
  lines
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" | "));

const CHANGED = pairs(`
  The default branch is master. | The default branch is main.
  Standup is at 9:30. | Standup moved to 10:15.
  Alice is the release manager. | Bob is the release manager.
  We use Node 18. | We upgraded to Node 22.
  The API listens on port 3000. | The API listens on port 8080.
  We use Jest. | We switched to Vitest.
  I live in Berlin. | I moved to Lisbon.
  I work at Acme. | I work at Globex now.
  Releases go out on Tuesdays. | Releases go out on Thursdays.
  Emails are sent through SendGrid. | Emails are sent through Postmark now.
  The queue is RabbitMQ. | RabbitMQ was replaced by Kafka.
  We indent with tabs. | We indent with spaces.
  The frontend is in Vue. | The frontend has been ported to React.
  Backups run nightly. | Backups run hourly.
  Pull requests need 1 approval. | Pull requests need 2 approvals.
  Pull requests need one approval. | Pull requests now need two approvals.
  The project requires Python 3.9. | The project requires Python 3.12.
  We support Internet Explorer. | We no longer support Internet Explorer.
  State is managed with Redux. | We don't use Redux any more.
  The staging URL is staging.example.com. | The staging URL is stg.example.net.
  Search is powered by Elasticsearch. | Search now runs on Meilisearch.
  We style with Sass. | Styling is done with Tailwind now.
  The upload limit is 10 MB. | The upload limit was raised to 50 MB.
  Payments go through Stripe. | Payments go through Adyen.
  The cache TTL is 5 minutes. | We lowered the cache TTL to 30 seconds.
  Мы используем npm. | Мы используем pnpm.
  Das Limit beträgt 100 Anfragen. | Das Limit beträgt 600 Anfragen.
  Docs are in Confluence. | Docs live in Notion.
  We squash merge pull requests. | We no longer squash merge pull requests.
  The on-call rotation is weekly. | The on-call rotation is daily.
  Passwords are hashed with bcrypt. | Passwords are hashed with argon2.
  The backend is hosted in us-east-1. | The backend is hosted in eu-west-1.
  My favourite language is Python. | My favourite language is Rust.
  The retry count is 3. | Retry count: 5 from now on.
  Background jobs use Celery. | Background jobs use Dramatiq.
  Dark mode is disabled. | Dark mode is enabled.
  We use Moment for dates. | We use Temporal for dates.
  The linter is ESLint. | We lint with Biome now.
  Our database is MySQL 5.7. | Everything is on Postgres since the spring.
  The queue is RabbitMQ. | We swapped RabbitMQ for Kafka.
  The cache is Memcached. | Redis took the place of Memcached.
  Infrastructure is defined in CloudFormation. | Terraform defines all our infrastructure now.
  The API runs on port 3000. | The API now listens on port 8080.
  Passwords are hashed with bcrypt. | Password hashing switched to argon2id.
  The scheduler runs every 10 minutes. | The scheduler runs every minute.
  The Java build uses Maven. | We build with Gradle now.
  Lena is the tech lead. | Omar became the tech lead.
  Strict mode is off. | Strict mode is on.
  The docs site is built with Jekyll. | We rebuilt the docs site with Docusaurus.`);

const BOTH_TRUE = pairs(`
  The timeout is 5 seconds in staging. | The timeout is 30 seconds in production.
  We use Zod for validation. | We use Luxon for dates.
  We use Redis. | We use Postgres.
  We use Python. | We use TypeScript.
  The queue uses Redis. | Sessions moved from Redis to Postgres.
  The npm token lives in Vault. | We moved from npm to pnpm.
  The recommender is written in Scala. | The recommender moved to Kubernetes.
  The orders table has a soft-delete column. | The orders table is now partitioned by month.
  The geocoder is slow. | The geocoder is stateless.
  We deploy with Terraform. | We deploy to AWS.
  We deploy on Fridays. | We deploy on Kubernetes.
  The app supports Postgres. | The app supports MySQL.
  Worker 1 handles email. | Worker 2 handles email.
  The tour has five slides. | The tour was removed from tablets.
  The API uses Redis. | The API uses Postgres.
  The API uses JWT. | The API uses OpenAPI.
  The billing service talks to Stripe. | The billing service talks to the ledger.
  Ana owns billing. | Ana owns search.
  The web app uses Node 20. | The worker uses Node 22.
  The CLI runs on Linux. | The CLI runs on Windows.
  The report is available in English. | The report is available in German.
  The job fails when the disk is full. | The job fails when the token expires.
  Admins can delete users. | Admins can export reports.
  Guests cannot delete users. | Admins can delete users.
  I like tea. | I like jazz.
  The scheduler runs every hour. | The scheduler runs on Kubernetes.
  The cache is cleared on deploy. | The cache is cleared on logout.
  The CLI is tested on Linux. | The CLI is tested on macOS.
  The dashboard shows revenue. | The dashboard now shows churn.
  The exporter is slow. | The exporter is now documented.
  We removed the banner from checkout. | Checkout has three steps.
  Checkout has three steps. | We removed the banner from checkout.
  Invoices are stored in S3. | Invoices are signed with GPG.
  The worker retries three times. | The worker logs to stdout.
  Fixed the login bug in auth.ts. | Fixed the login bug in session.ts.
  The service publishes to the orders topic. | The service publishes to the audit topic.
  Support is open on Mondays. | Sales is open on Tuesdays.
  Alerts are sent to Slack. | Alerts are also sent to PagerDuty.
  We use npm. | We might move from npm to pnpm.
  We use npm. | If we moved from npm to pnpm, CI would be faster.
  We use npm. | The docs site now uses Yarn.
  The licence is GPL. | We are on Java 21 now.
  Backups run nightly. | Backups are now kept for 30 days.
  The API is documented in Swagger. | The API now uses OAuth.
  Reports are generated by Jasper. | Reports now go to Finance.
  The billing service uses MySQL. | The search service now uses Postgres.
  Ivo owns the pricing page. | The pricing page was rebuilt in March.
  The API is versioned. | The API is public.
  The admin app is React. | The admin app is internal.`);

test("a newer statement supersedes one that gave its subject another value", () => {
  expect(CHANGED.filter(([older, newer]) => !supersedes(newer, older))).toEqual([]);
});

test("statements that share words and can both hold are left alone", () => {
  expect(BOTH_TRUE.filter(([older, newer]) => supersedes(newer, older))).toEqual([]);
});

test("no statement supersedes itself, whatever it holds", () => {
  const odd = ["", "?", "We", "is is is", "from ".repeat(59), "we left ; ", "a: b"];
  expect([...CHANGED.flat(), ...BOTH_TRUE.flat(), ...odd].filter((text) => supersedes(text, text))).toEqual(
    [],
  );
});
