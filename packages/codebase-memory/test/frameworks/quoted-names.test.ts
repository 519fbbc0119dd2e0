import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository, sources } from "../support/project.js";

const FILES = sources({
  "shop/__init__.py": "",
  "shop/plugins.py": `
    class Audit:
        def __init__(self):
            self.on = True
        def check(self): pass
    def send(): pass`,
  "shop/models.py": `
    from django.db import models
    class Order(models.Model): pass
    class Line(models.Model):
        order = models.ForeignKey("Order")`,
  "shop/app.py": `
    from .plugins import send
    PLUGINS = ["shop.plugins.Audit"]
    SENDER = "shop.Order"
    SCHEDULE = {"task": "shop.plugins.send"}
    SCRIPTS = ["send = shop.plugins:send"]
    def start():
        return PLUGINS`,
  "tasks.py": `
    @app.task(name="billing.charge")
    def charge(): pass
    app.send_task("billing.charge")`,
  "secrets.py": `DB_PASSWORD = "Tr0ub4dor.correct9horse"`,
  "order.py": "def total(): pass",
  "text.py": `
    KEY = "order.total"
    OTHER = ["other.plugins.Audit", "see shop.plugins.Audit"]`,
  "tests/test_app.py": `
    from shop.app import start
    def test_start():
        start()`,
  "tests/test_patches.py": `
    from unittest import mock
    @mock.patch("shop.app.send")
    @mock.patch("order.total")
    def test_patches():
        mock.patch("shop.plugins.Audit.check")`,
  "Till.java": "package shop.tills; public class Till { static class Drawer {} }",
  "Load.java": `
    class Load {
      Object till = Class.forName("shop.tills.Till");
      Object drawer = Class.forName("shop.tills.Till$Drawer");
      Object other = Class.forName("other.Till");
    }`,
  "load.kt": `val till = Class.forName("shop.tills.Till")`,
  "Scale.cs": "namespace Shop.Tools; class Scale {}",
  "Load.cs": `class Load { object scale = Type.GetType("Shop.Tools.Scale, Shop"); }`,
  "Lamp.php": "<?php namespace App\\Tools; class Lamp { function light() {} }",
  "load.php": String.raw`
    <?php
    $type = 'App\Tools\Lamp';
    $action = "App\\Tools\\Lamp@light";`,
  "door.rb": "class Door; end\nmodule Shop; class Bell; end; end",
  "load.rb": `
    TYPE = "Shop::Bell"
    composed_of :way, class_name: "Door"
    "Door".constantize
    puts "Door"`,
});

test("a string that names a class or a function by its path uses it", { tags: "slow" }, async () => {
  const { memory, root, write } = await repository(FILES);
  const expected = {
    Audit: ["shop/app.py:2", "tests/test_patches.py:5"],
    "Audit.check": ["tests/test_patches.py:5"],
    "plugins.py#send": ["shop/app.py:1", "shop/app.py:4", "shop/app.py:5", "tests/test_patches.py:2"],
    "models.py#Order": ["shop/app.py:3", "shop/models.py:4"],
    charge: ["tasks.py:3"],
    total: ["tests/test_patches.py:3"],
    "Till.java#Till": ["Load.java:2", "load.kt:1"],
    Drawer: ["Load.java:3"],
    "Scale.cs#Scale": ["Load.cs:1"],
    Lamp: ["load.php:2", "load.php:3"],
    light: ["load.php:3"],
    Bell: ["load.rb:1"],
    Door: ["load.rb:2", "load.rb:3"],
  };
  for (const [target, places] of Object.entries(expected)) {
    const { items } = await memory.uses(target);
    expect(items.map(({ path, line }) => `${path}:${line}`).toSorted(), `uses ${target}`).toEqual(places);
  }
  const folder = join(root, ".agent", "memory", "graph");
  const stored = readdirSync(folder, { withFileTypes: true }).filter((each) => each.isFile());
  expect(stored.map(({ name }) => readFileSync(join(folder, name), "latin1")).join()).not.toContain(
    "correct9horse",
  );

  write({ "shop/plugins.py": FILES["shop/plugins.py"].replace("True", "False") });
  expect(JSON.stringify(await memory.changed())).toContain("tests/test_app.py");
});
