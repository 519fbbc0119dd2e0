import { alembic } from "./alembic/descriptor.js";
import { angular } from "./angular/descriptor.js";
import { ardalis } from "./ardalis/descriptor.js";
import { aspnet } from "./aspnet/descriptor.js";
import { astro } from "./astro/descriptor.js";
import { automapper } from "./automapper/descriptor.js";
import { axum } from "./axum/descriptor.js";
import { bundlers } from "./bundlers/descriptor.js";
import { chi } from "./chi/descriptor.js";
import type { Framework } from "./descriptor.js";
import { django } from "./django/descriptor.js";
import { echo } from "./echo/descriptor.js";
import { entityFramework } from "./entity-framework/descriptor.js";
import { express } from "./express/descriptor.js";
import { fastapi } from "./fastapi/descriptor.js";
import { fastify } from "./fastify/descriptor.js";
import { fiber } from "./fiber/descriptor.js";
import { flask } from "./flask/descriptor.js";
import { fluentValidation } from "./fluent-validation/descriptor.js";
import { gin } from "./gin/descriptor.js";
import { gunicorn } from "./gunicorn/descriptor.js";
import { hono } from "./hono/descriptor.js";
import { importMaps } from "./import-maps/descriptor.js";
import { jest } from "./jest/descriptor.js";
import { jpa } from "./jpa/descriptor.js";
import { laravel } from "./laravel/descriptor.js";
import { lodash } from "./lodash/descriptor.js";
import { mockito } from "./mockito/descriptor.js";
import { moq } from "./moq/descriptor.js";
import { mybatisPlus } from "./mybatis-plus/descriptor.js";
import { nest } from "./nest/descriptor.js";
import { netHttp } from "./net-http/descriptor.js";
import { next } from "./next/descriptor.js";
import { nitro } from "./nitro/descriptor.js";
import { nsubstitute } from "./nsubstitute/descriptor.js";
import { nuxt } from "./nuxt/descriptor.js";
import { pinia } from "./pinia/descriptor.js";
import { rails } from "./rails/descriptor.js";
import { reactRouter } from "./react-router/descriptor.js";
import { react } from "./react/descriptor.js";
import { reactor } from "./reactor/descriptor.js";
import { redux } from "./redux/descriptor.js";
import { rxjs } from "./rxjs/descriptor.js";
import { sphinx } from "./sphinx/descriptor.js";
import { spring } from "./spring/descriptor.js";
import { sqlalchemy } from "./sqlalchemy/descriptor.js";
import { storybook } from "./storybook/descriptor.js";
import { sveltekit } from "./sveltekit/descriptor.js";
import { tanstackRouter } from "./tanstack-router/descriptor.js";
import { testingLibrary } from "./testing-library/descriptor.js";
import { typeorm } from "./typeorm/descriptor.js";
import { vueRouter } from "./vue-router/descriptor.js";
import { vue } from "./vue/descriptor.js";
import { vueuse } from "./vueuse/descriptor.js";
import { zustand } from "./zustand/descriptor.js";

export const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  nest,
  next,
  nitro,
  react,
  vue,
  pinia,
  zustand,
  vueuse,
  testingLibrary,
  lodash,
  redux,
  rxjs,
  angular,
  nuxt,
  bundlers,
  sveltekit,
  astro,
  jest,
  importMaps,
  flask,
  fastapi,
  django,
  sqlalchemy,
  netHttp,
  gin,
  chi,
  echo,
  fiber,
  spring,
  jpa,
  mybatisPlus,
  reactor,
  mockito,
  aspnet,
  entityFramework,
  ardalis,
  automapper,
  fluentValidation,
  moq,
  nsubstitute,
  rails,
  laravel,
  axum,
  typeorm,
  reactRouter,
  tanstackRouter,
  vueRouter,
  storybook,
  alembic,
  sphinx,
  gunicorn,
];
