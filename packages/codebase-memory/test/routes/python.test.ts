import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Flask, FastAPI and Django", async () => {
  await expectRoutes({
    "blog/__init__.py": `
      from flask import Flask
      import requests

      def create_app():
          app = Flask(__name__)
          from .auth import bp
          app.register_blueprint(bp, url_prefix="/auth")
          from . import api
          app.register_blueprint(api.outer)
          requests.get("/x")
          return app
    `,
    "blog/auth/__init__.py": `
      from flask import Blueprint
      bp = Blueprint("auth", __name__, url_prefix="/replaced")
      from . import views
    `,
    "blog/auth/views.py": `
      from blog.auth import bp
      from unittest import mock

      @bp.route("/login", methods=["GET", "POST"])  # → GET /auth/login login; POST /auth/login login
      @mock.patch("/not/a/route")
      def login(): ...
    `,
    "blog/api.py": `
      from flask import Blueprint
      from flask.views import MethodView
      from flask_restful import Api, Resource

      outer = Blueprint("outer", __name__, url_prefix="/api")
      inner = Blueprint("inner", __name__, url_prefix="/v1/")
      outer.register_blueprint(inner)
      spare = Blueprint("spare", __name__, url_prefix="/spare")

      class Item(MethodView):
          def get(self): ...
          def put(self): ...

      class Tag(Resource):
          def delete(self): ...

      inner.add_url_rule("/items/<int:id>", view_func=Item.as_view("item"))  # → GET /api/v1/items/<int:id> Item.get; PUT /api/v1/items/<int:id> Item.put
      Api(outer).add_resource(Tag, "/tags")  # → DELETE /api/tags Tag.delete

      @spare.get("/")  # → GET {?}/spare/ unmounted
      def unmounted(): ...
    `,

    "shop/__init__.py": "",
    "shop/config.py": `
      class Settings:
          API: str = "/api/v1"
      settings = Settings()
    `,
    "shop/main.py": `
      import os
      from fastapi import FastAPI
      from shop import items
      from shop.config import settings

      app = FastAPI()
      for module in [items]:
          app.include_router(module.router, prefix=settings.API)
      admin = FastAPI()
      app.mount(os.environ["ADMIN"], admin)

      @admin.websocket("/feed")  # → WS {?}/feed feed
      async def feed(): ...
    `,
    "shop/items.py": `
      from fastapi import APIRouter

      class Router(APIRouter):
          def __init__(self, name, **options):
              super().__init__(prefix=f"/{name}", **options)

      router = Router("items")

      @router.get("/{id}")  # → GET /api/v1/items/{id} read
      def read(id): ...

      router.add_api_route("", read, methods=["POST"])  # → POST /api/v1/items read

      class Slashed(APIRouter):
          def api_route(self, path, **options):
              return super().api_route(path.removesuffix("/") + "/", **options)  # → PUT /api/v1/items/all/ fill

      slashed = Slashed()
      router.include_router(slashed)

      @slashed.put("/all")
      def fill(): ...
    `,

    "mysite/__init__.py": "",
    "mysite/settings.py": `ROOT_URLCONF = "mysite.urls"`,
    "mysite/urls.py": `
      from django.conf import settings
      from django.contrib import admin
      from django.urls import include, path
      from django.views.generic import TemplateView
      from rest_framework import routers
      from polls import views

      router = routers.SimpleRouter()
      router.register("votes", views.Votes)  # → GET /api/votes/ Votes; GET /api/votes/<pk>/ Votes; POST /api/votes/<pk>/undo/ Votes.undo
      urlpatterns = [
          path("admin/", admin.site.urls),
          path("polls/", include("polls.urls")),
          path("api/", include((router.urls, "api"))),
      ]
      if settings.DEBUG:
          urlpatterns += [path("debug/", TemplateView.as_view())]  # → ANY /debug/ TemplateView.as_view? ~
    `,
    "polls/__init__.py": "",
    "polls/urls.py": `
      from django.contrib.auth.decorators import login_required
      from django.urls import include, path, re_path
      from . import views

      urlpatterns = [
          path("", login_required(views.index)),  # → ANY /polls/ index
          re_path(r"^(?P<id>\\d+)/", include([
              path("edit/", views.Edit.as_view()),  # → ANY /polls/(?P<id>\\d+)/edit/ Edit
          ])),
      ]
    `,
    "polls/views.py": `
      from rest_framework import viewsets
      from rest_framework.decorators import action

      def index(request): ...
      class Edit: ...
      class Votes(viewsets.ReadOnlyModelViewSet):
          @action(detail=True, methods=["post"])
          def undo(self): ...
    `,
  });
});
