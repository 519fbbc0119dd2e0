import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

const FILES = sources({
  "conf/settings.py": `ROOT_URLCONF = "conf.urls"`,
  "conf/urls.py": `
    from django.urls import include, path
    urlpatterns = [
        path("", include("shop.urls")),
        path("old/", include("shop.urls", namespace="old")),
    ]
  `,
  "shop/urls.py": `
    from django.urls import include, path
    from rest_framework.routers import SimpleRouter
    from . import views
    app_name = "shop"
    class Router(SimpleRouter):
        @property
        def urls(self):
            return super().urls + self.extra
    router = Router()
    spare = [path("spare/", views.cart, name="spare")]
    router.register("goods", views.Goods)
    router.register("other", views.Others)
    urlpatterns = [path("cart/<int:pk>/", views.cart, name="cart-edit"), path("", include(router.urls))]
  `,
  "shop/views.py": `
    def cart(request):
        # redirect("shop:cart-edit")
        return redirect("shop:cart-edit", pk=1)
    class Goods:
        queryset = models.Item.objects.all()
        def list(self): pass
    class Others:
        def list(self): pass
  `,
  "shop/templates/cart.html": `<a href="{% url 'shop:cart-edit' 1 %}">\n<a href="{% url 'shop:cart-edit-all' %}">`,
  "blog/app.py": `
    from flask import Blueprint, Flask, url_for
    app = Flask(__name__)
    posts = Blueprint("posts", __name__)
    @posts.get("/feed")
    def feed():
        return url_for(".feed")
    @posts.get("/latest", endpoint="newest")
    def latest():
        return url_for("posts.feed")
    app.register_blueprint(posts)
  `,
  "config/routes.rb": `
    Rails.application.routes.draw do
      resources :photos, only: :edit
    end
  `,
  "app/views/photos/show.html.erb": `<%= link_to "Edit", edit_photo_path(@photo) %>\n<%= @photo.edit_photo_url %>`,
  "public/form.js": `const input = form.find("#edit_photo_url");`,
  "routes/web.php": `<?php
    use Illuminate\\Support\\Facades\\Route;
    Route::name('admin.')->prefix('admin')->group(function () {
      Route::get('/bills', [Bills::class, 'index'])->middleware('auth')->name('bills');
      Route::resource('taxes', Taxes::class)->only(['show']);
    });
  `,
  "resources/views/menu.blade.php": `{{ route('admin.bills') }}\n@include('admin.bills')`,
  "web/router.js": `
    import { createRouter, createWebHistory } from "vue-router";
    const router = createRouter({ history: createWebHistory(), routes: [{ path: "/help", name: "faq", component: {} }] });
    router.push({ name: "faq" });
    export default { name: "faq" };
  `,
});

test("routes have their whole names, and the places that use them", { tags: "slow" }, async () => {
  const { memory } = await project(FILES);
  const { items } = await memory.routes();
  expect(Object.fromEntries(items.map(({ route, name }) => [route, name]))).toEqual({
    "/cart/<int:pk>/": "shop:cart-edit",
    "/old/cart/<int:pk>/": "old:cart-edit",
    "/goods/": "shop:item-list",
    "/old/goods/": "old:item-list",
    "/other/": undefined,
    "/old/other/": undefined,
    "{?}/spare/": undefined,
    "/feed": "posts.feed",
    "/latest": "posts.newest",
    "/photos/:id/edit": "edit_photo",
    "/admin/bills": "admin.bills",
    "/admin/taxes/{tax}": "admin.taxes.show",
    "/help": "faq",
  });

  const placesOf = async (name) =>
    (await memory.routes(name)).items.map(({ namedAt }) =>
      namedAt.items.map(({ path, line }) => `${path}:${line}`),
    );
  expect(await placesOf("shop:cart-edit")).toEqual([["shop/templates/cart.html:1", "shop/views.py:3"]]);
  expect(await placesOf("posts.feed")).toEqual([["blog/app.py:6", "blog/app.py:9"]]);
  expect(await placesOf("edit_photo_path")).toEqual([["app/views/photos/show.html.erb:1"]]);
  expect(await placesOf("admin.bills")).toEqual([["resources/views/menu.blade.php:1"]]);
  expect(await placesOf("faq")).toEqual([["web/router.js:3"]]);
});

test("a brief starts with the handlers of the URLs that its task names", async () => {
  const { memory } = await project(
    sources({
      "app.js": `
        import express from "express";
        const app = express();
        app.get("/api/users", first);
        app.post("/api/users", second);
        app.get("/api/users/:id", third);
        app.get("/api/users/me", fourth);
        function first() {}
        function second() {}
        function third() {}
        function fourth() {}
      `,
    }),
  );
  const handlersFor = async (task) =>
    (await memory.brief(task))
      .filter(({ heading }) => heading === "Routes")
      .map(({ code }) => code[0].symbol);
  expect((await memory.brief("In GET /api/users, hide the address."))[0]).toMatchObject({
    place: "app.js:7",
    text: "first serves GET /api/users",
  });
  for (const [task, handlers] of [
    ["`/api/users?page=2` is slow", ["first", "second"]],
    ["POST api/users fails", ["second"]],
    ["Crash at http://localhost:3000/api/users/7.", ["third"]],
    ["Crash (/users/{id})", ["third"]],
    ["Cache /api/users/me", ["fourth"]],
    ["Same as https://github.com/users/me", []],
    ["Tidy api/users and /api/users/list.js:3", []],
  ])
    expect([task, await handlersFor(task)]).toEqual([task, handlers]);
});
