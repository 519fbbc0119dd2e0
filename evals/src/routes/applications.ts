import { CHOSEN_AT_RUN_TIME } from "./score.js";

export interface Application {
  name: string;
  framework: "Express" | "Flask" | "FastAPI" | "Django";
  /** From npm for Express, and from PyPI for the others. */
  package: string;
  version: string;
  /** The application's own code, among what is installed. */
  folder: string;
  /** Code that builds the application. In Python, it leaves all that the package can serve in `apps`. */
  load: string;
  /** What it needs from PyPI, and does not declare or pin. */
  extras?: string[];
  /** For a Django application that is meant to join a site: that site's settings, which amk gets too. */
  settings?: string;
}

function site(urls: string, ...installed: string[]): string {
  const contrib = [
    "admin",
    "auth",
    "contenttypes",
    "sessions",
    "sites",
    "messages",
    "staticfiles",
    "humanize",
  ];
  const apps = [...contrib.map((name) => `django.contrib.${name}`), ...installed];
  return [
    `ROOT_URLCONF = "${urls}"`,
    `INSTALLED_APPS = ${JSON.stringify(apps)}`,
    `MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]`,
    `DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}`,
    `HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}`,
    `SECRET_KEY = "x"`,
    `STATIC_URL = "/static/"`,
    `STATIC_ROOT = "static"`,
    `SITE_ID = 1`,
  ].join("\n");
}

const MAILMAN = ["django_mailman3", "allauth", "allauth.account", "allauth.socialaccount"];

function named(framework: Application["framework"], name: string, version: string) {
  return { name, framework, package: name, version, folder: name.replaceAll("-", "_") };
}

export const APPLICATIONS: readonly Application[] = [
  {
    ...named("Express", "node-red", "5.0.7"),
    folder: "@node-red/editor-api",
    load: `
      const settings = { userDir: process.cwd(), adminAuth: { type: "credentials", users: [] } };
      require("node-red").init(require("node:http").createServer(), settings);`,
  },
  { ...named("Express", "ungit", "1.5.30"), load: `require("ungit/source/server.js");` },
  {
    ...named("Express", "bull-arena", "4.10.0"),
    folder: "bull-arena",
    load: `
      const options = { disableListen: true, basePath: "${CHOSEN_AT_RUN_TIME}" };
      require("bull-arena")({ Bull: class {}, queues: [{ name: "q", hostId: "h" }] }, options);`,
  },
  { ...named("Flask", "httpbin", "0.10.4"), load: "from httpbin import app\napps = [app]" },
  {
    ...named("Flask", "ihatemoney", "7.2.1"),
    load: "import os\nfrom ihatemoney.run import create_app\napps = [create_app(instance_path=os.getcwd())]",
  },
  {
    ...named("Flask", "locust", "2.47.0"),
    load: `
from locust.env import Environment
apps = [Environment().create_web_ui(delayed_start=True, web_base_path="${CHOSEN_AT_RUN_TIME}").app]`,
  },
  {
    ...named("FastAPI", "prefect", "3.9.1"),
    load: `
import asyncio
from unittest.mock import Mock
from prefect.cli._cloud_utils import login_api
from prefect.runner.server import build_server
from prefect.server.api.server import create_app
from prefect.workers.server import build_healthcheck_server
apps = [create_app(), login_api, asyncio.run(build_server(Mock())), build_healthcheck_server(Mock(), 1).config.app]`,
  },
  {
    ...named("FastAPI", "datajunction-server", "0.0.272"),
    extras: ["greenlet", "fastapi==0.115.12"],
    load: "from datajunction_server.api.main import app\napps = [app]",
  },
  {
    ...named("Django", "postorius", "1.3.13"),
    load: "",
    settings: site("postorius.urls", "postorius", ...MAILMAN),
  },
  {
    ...named("Django", "hyperkitty", "1.3.12"),
    load: "",
    settings: site("hyperkitty.urls", "hyperkitty", "rest_framework", "haystack", "django_q", ...MAILMAN),
  },
  {
    ...named("Django", "django-helpdesk", "2.6.1"),
    folder: "helpdesk",
    load: "",
    settings: site("helpdesk.urls", "helpdesk", "rest_framework"),
  },
];
