import { aspnet } from "./aspnet.js";
import { axum } from "./axum.js";
import { django } from "./django.js";
import { express, fastify, hono } from "./express.js";
import { fastapi, flask } from "./flask.js";
import type { Framework } from "./framework.js";
import { chi, gin, netHttp } from "./go.js";
import { laravel } from "./laravel.js";
import { nest } from "./nest.js";
import { next } from "./next.js";
import { rails } from "./rails.js";
import { spring } from "./spring.js";

export const FRAMEWORKS: readonly Framework[] = [
  express,
  fastify,
  hono,
  nest,
  next,
  flask,
  fastapi,
  django,
  netHttp,
  gin,
  chi,
  spring,
  aspnet,
  rails,
  laravel,
  axum,
];
