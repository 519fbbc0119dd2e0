// The less usual forms that each framework's own guide shows.
import { expect, test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Rails: options of scopes, applications without forms, and controllers of one name", async () => {
  await expectRoutes({
    "config/application.rb": "config.api_only = true",
    "config/routes.rb": `
      Rails.application.routes.draw do
        resource :cart, except: [:update, :destroy] # → GET /cart carts#show?; POST /cart carts#create?
        with_options only: :index do |list|
          resources :users # → GET /users users#index?
          list.resources :tags # → GET /tags tags#index?
        end
        namespace :admin do
          resources :users, only: :index # → GET /admin/users Admin.UsersController.index
        end
        scope shallow_path: "short", path_names: { edit: "change" } do
          resources :quizzes, only: [] do
            resources :notes, shallow: true, only: [:index, :edit] # → GET /quizzes/:quiz_id/notes notes#index?; GET /short/notes/:id/change notes#edit?
          end
        end
      end`,
    "app/controllers/admin/users_controller.rb": "class Admin::UsersController\n  def index; end\nend",
  });
});

test("Laravel: constraints, namespaces, singletons and options of resources", async () => {
  const { memory } = await expectRoutes({
    "routes/web.php": `
      <?php
      Route::prefix('{locale}')->whereIn('locale', ['en'])->group(function () {
        Route::get('/home', fn () => 1); // → GET /{locale}/home
      });
      Route::namespace('Admin')->group(function () {
        Route::get('/staff', 'UserController@list'); // → GET /staff UserController.list
      });
      Route::resources(['tags' => Tags::class], ['only' => ['index']]); // → GET /tags Tags@index?
      Route::resource('people', People::class)->parameter('people', 'who')->only('show'); // → GET /people/{who} People@show?
      Route::singleton('profile', Profile::class)->except('update'); // → GET /profile Profile@show?; GET /profile/edit Profile@edit?
      Route::fallback(fn () => 1); // → GET /{fallbackPlaceholder}`,
    "app/UserController.php": "<?php class UserController { function list() {} }",
    "app/Admin/UserController.php": "<?php class UserController { function list() {} }",
  });
  expect((await memory.routes("staff")).items[0].handler.path).toBe("app/Admin/UserController.php");
});

test("Spring: only the server's own context path, and exchanges", async () => {
  await expectRoutes({
    "src/main/resources/application.yml": `
      management:
        server:
          servlet:
            context-path: /manage
      server:
        servlet:
          context-path: /shop`,
    "src/main/java/People.java": `
      @HttpExchange("/people")
      interface Directory {
        @GetExchange("/{id}") Person one(); // → GET /shop/people/{id} People.one
      }
      @RestController
      class People implements Directory { public Person one() { return null; } }`,
  });
});

test("ASP.NET: what is no controller or action, partial classes and areas", async () => {
  await expectRoutes({
    "Program.cs": `
      var app = WebApplication.Create(args);
      app.MapDefaultControllerRoute();
      app.MapAreaControllerRoute("blog", "Blog", "Manage/{controller}/{action}");
      app.MapGet("/hello", new Greeter().Hello); // → GET /hello Greeter.Hello
      class Greeter { public string Hello() => ""; }`,
    "Controllers.cs": `
      [Area("Blog")] public class UsersController : Controller {
        [AcceptVerbs("GET", "POST")] public void Add() {} // → GET /Manage/Users/Add UsersController.Add; POST /Manage/Users/Add UsersController.Add
        public override string ToString() => "";
      }
      [NonController] public class PlainController : Controller { public void No() {} }
      internal class HiddenController : Controller { public void No() {} }
      public class BaseController<T> : Controller { public void No() {} }
      [Route("parts")] public partial class PartsController : Controller {}`,
    "Parts.cs": `
      public partial class PartsController {
        [HttpGet("b")] public void B() {} // → GET /parts/b PartsController.B
      }`,
  });
});

test("a wrapper's handler is told from its other arguments; Go's hosts; Hono's chains; Axum's filters", async () => {
  await expectRoutes({
    "go.mod": "module example.org/shop",
    "main.go": `
      package main
      import "net/http"
      func view(w http.ResponseWriter, r *http.Request) {}
      func auth(next http.HandlerFunc) http.HandlerFunc { return next }
      func chain(h http.HandlerFunc, more ...Middleware) http.HandlerFunc { return wrap(h, more) }
      func newLog() *Log { return nil }
      func report(out *Log) http.Handler { return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}) }
      func main() {
        http.HandleFunc("/a", chain(view, auth)) // → ANY /a view
        http.Handle("/b", report(newLog())) // → ANY /b report
        http.HandleFunc(http.MethodGet+" example.org/c", view) // → GET /c view
      }`,
    "app.ts": `
      import { createFactory } from "hono/factory";
      const factory = createFactory();
      const app = factory.createApp();
      function list(c) {}
      function sorry(error) {}
      const guarded = (fn, onError) => (c) => fn(c).catch(onError);
      app.get("/d", guarded(list, sorry)) // → GET /d list
        .delete(validator("json"), list); // → DELETE /d list
      app.get("/e", ...factory.createHandlers(logger(), list)); // → GET /e list`,
    "main.rs": `
      use axum::{routing::{on, MethodFilter}, Router};
      fn app() -> Router { Router::new().route("/f", on(MethodFilter::POST, save)) } // → POST /f save
      async fn save() {}`,
  });
});

test("running a file as the program is no condition", async () => {
  await expectRoutes({
    "run.py": `
      from flask import Flask
      def create_app():
          app = Flask(__name__)
          @app.get("/a") # → GET /a create_app.home
          def home(): pass
          if app.debug:
              @app.get("/b") # → GET /b create_app.probe ~
              def probe(): pass
          return app
      if __name__ == "__main__":
          create_app().run()`,
    "server.js": `
      const express = require("express");
      function list() {}
      function start() {
        express().get("/c", list); // → GET /c list
      }
      if (require.main === module) start();`,
  });
});

test("a wrapper that does not show which of its functions is the handler gives them all", async () => {
  const { memory } = await expectRoutes({
    "app.js": `
      import express from "express";
      import { attempt } from "kit";
      function list(request, response) {}
      function sorry(request, response) {}
      express().get("/a", attempt(list, sorry)); // → GET /a sorry`,
  });
  expect((await memory.routes()).items[0].alternatives).toMatchObject([{ name: "list", line: 3 }]);
  expect((await memory.impact("list")).routes.items).toMatchObject([{ route: "/a" }]);
});
