import { expect, test } from "vitest";
import { expectCalls } from "../support/project.js";

test("managers, query sets, relations and shortcuts give a project's models", async () => {
  const memory = await expectCalls({
    "site/settings.py": `AUTH_USER_MODEL = "people.User"`,
    "people/__init__.py": "",
    "people/models.py": `
      from django.contrib.auth.models import AbstractUser
      class User(AbstractUser):
          def greet(self): pass`,
    "shop/__init__.py": "",
    "shop/models.py": `
      from django.conf import settings
      from django.db import models

      class OrderQuerySet(models.QuerySet):
          def due(self): return self.filter(paid=False)

      class LineQuerySet(models.QuerySet):
          def large(self): return self.all()

      class LineManager(models.Manager):
          def get_queryset(self): return LineQuerySet(self.model)  # → LineQuerySet
          def large(self): return self.get_queryset().large()  # → LineManager.get_queryset, LineQuerySet.large

      class Order(models.Model):
          objects = OrderQuerySet.as_manager()
          buyer = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="orders")
          tags = models.ManyToManyField("Tag")
          parent = models.ForeignKey(to="self", related_name="+")
          paid = models.BooleanField()
          def pay(self): pass

      class Line(models.Model):
          objects = LineManager()  # → LineManager
          order = models.ForeignKey(Order)
          def total(self): pass

      class Tag(models.Model):
          owner = models.OneToOneField("people.User")
          name = models.CharField()
          def label(self): pass
          def special(self): pass

      class Gift(models.Model):
          objects = models.Manager.from_queryset(OrderQuerySet)()
          def wrap(self): pass`,
    "shop/views.py": `
      from django import forms
      from django.apps import apps
      from django.contrib.auth import get_user_model
      from django.shortcuts import get_object_or_404
      from django.views import generic
      from .models import Gift, Line, Order, Tag

      async def show(request):
          Tag.objects.get(pk=1).label()  # → shop/models.py#Tag.label
          Tag.objects.filter().order_by()[0].label()  # → shop/models.py#Tag.label
          (await Tag.objects.aget()).label()  # → shop/models.py#Tag.label
          tag, made = Tag.objects.get_or_create()
          tag.owner.greet()  # → people/models.py#User.greet
          order = Order.objects.due().first()  # → shop/models.py#OrderQuerySet.due
          order.parent.pay()  # → shop/models.py#Order.pay
          [each.label() for each in order.tags.all()]  # → shop/models.py#Tag.label
          order.line_set.create().total()  # → shop/models.py#Line.total
          order.buyer.tag.label()  # → shop/models.py#Tag.label
          request.user.orders.filter(tags__name="a").last().pay()  # → shop/models.py#Order.pay
          Line.objects.large().get().total()  # → shop/models.py#LineManager.large, shop/models.py#Line.total
          Line.objects.all().large()  # → shop/models.py#LineQuerySet.large
          Gift.objects.due().get().wrap()  # → shop/models.py#OrderQuerySet.due, shop/models.py#Gift.wrap
          get_object_or_404(Line, pk=1).order.pay()  # → shop/models.py#Order.pay
          get_object_or_404(Order.objects.all()).pay()  # → shop/models.py#Order.pay
          get_user_model().objects.get().greet()  # → people/models.py#User.greet
          apps.get_model("shop", "Tag").objects.get().label()  # → shop/models.py#Tag.label
          Tag.objects.values().first().label()
          Tag.objects.all().special()

      class TagView(generic.DetailView):
          model = Tag
          def get(self): self.get_object().label()  # → shop/models.py#Tag.label

      class TagForm(forms.ModelForm):
          class Meta:
              model = Tag
          def clean(self): self.instance.label()  # → shop/models.py#Tag.label`,
  });

  // A project can add to a framework's classes in ways that are not followed.
  expect((await memory.callers("Tag.special")).possible.total).toBe(1);
  expect((await memory.uses("Tag.name")).items).toMatchObject([{ path: "shop/views.py", line: 19 }]);
});

test("Django's own user model gets the project's relations", () =>
  expectCalls({
    "models.py": `
      from django.contrib.auth.models import User
      from django.db import models
      class Profile(models.Model):
          user = models.OneToOneField(User)
          def greet(self): pass
      def show(request):
          request.user.profile.greet()  # → Profile.greet
          User.objects.get().profile.greet()  # → Profile.greet`,
  }));

test("a model is followed through inheritance, annotations and the ways to import Django", () =>
  expectCalls({
    "shop/models/base.py": `
      import django.db.models
      from django.db.models import *
      class Live(Manager):
          def get_queryset(self): return super().get_queryset().filter(gone=False)
          def add(self): return self.model()
      class Base(django.db.models.Model):
          live = Live()  # → Live
          class Meta:
              abstract = True`,
    "shop/models/order.py": `
      from django.db.models import QuerySet
      from .base import Base
      Orders = QuerySet["Order"]
      class Order(Base):
          def pay(self): pass
          @classmethod
          async def all(cls, some: "QuerySet[Order]", more: Orders):
              cls.objects.first().pay()  # → Order.pay
              cls.live.all()[:5].get().pay()  # → Order.pay
              cls.live.add().pay()  # → shop/models/base.py#Live.add, Order.pay
              list(some | more)[0].pay()  # → Order.pay
              async for each in more:
                  each.pay()  # → Order.pay`,
  }));
