import { expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition, also within macros that wrap items", async () => {
  const text = `
    const LIMIT: u8 = 3;
    static mut COUNT: u8 = 0;
    type Id = String;
    enum Kind { Round, Square(u8) }
    trait Shape { type Unit;
      fn area(&self) -> f64; }
    struct Circle { radius: f64 }
    impl<'a> Shape for &'a Circle { fn area(&self) -> f64 { 0.0 } }
    macro_rules! square { ($x:expr) => { $x * $x } }
    mod tests { fn r#try() {} }
    cfg_unix! {
        /// Only there.
        pub fn fork() {}
    }
    cfg_if::cfg_if! {
        if #[cfg(unix)] {
            fn pid() {}
        } else {
            fn handle() {}
        }
    }`;
  expect(await symbolsOf("shapes.rs", text)).toEqual([
    "constant LIMIT",
    "variable COUNT",
    "type Id",
    "enum Kind",
    "constant Kind.Round",
    "constant Kind.Square",
    "interface Shape",
    "type Shape.Unit",
    "method Shape.area",
    "struct Circle",
    "property Circle.radius",
    "method Circle.area",
    "macro square",
    "namespace tests",
    "function tests.try",
    "function fork",
    "function pid",
    "function handle",
  ]);
});

test("follows modules, re-exports and the crates of a workspace, and passes over a decoy", async () => {
  const memory = await expectCalls({
    "Cargo.toml": `[workspace]\nmembers = ["app", "store"]`,
    "store/Cargo.toml": `[package]\nname = "my-store"\n[dependencies]\nserde = "1"`,
    "store/src/lib.rs": `
      mod open;
      pub mod disk;
      #[cfg(windows)] #[path = "sys/windows.rs"] mod sys;
      #[cfg(unix)] #[path = "sys/unix.rs"] mod sys;
      pub use self::{open::open, disk::page::*};
      pub struct Store;`,
    "store/src/sys/unix.rs": `pub fn pid() { crate::disk::sync() } // → store/src/disk.rs#sync`,
    "store/src/sys/windows.rs": `pub fn pid() {}`,
    "store/src/open.rs": `
      /// Unlocks the database.
      #[inline]
      pub fn open() -> crate::Store { crate::sys::pid(); todo!() } // → store/src/sys/unix.rs#pid`,
    "store/src/disk.rs": `pub mod page;\npub fn sync() {}`,
    "store/src/disk/page.rs": `
      use crate::Store as Db;
      pub fn flush() { super::sync() } // → store/src/disk.rs#sync
      impl Db { pub fn close(self) {} }
      mod tests {
          use super::*;
          fn check() { flush(); super::super::sync() } // → flush, store/src/disk.rs#sync
      }`,
    "app/Cargo.toml": `[package]\nname = "app"\n[dependencies]\ndb = { package = "my-store", path = "../store" }`,
    "app/src/decoy.rs": `pub struct Store;\nimpl Store { pub fn close(self) {} }\npub fn read() {}`,
    "app/src/main.rs": `
      mod decoy;
      use db::{self, disk::{self as d}, flush};
      use std::fs::read;
      fn main() {
          db::open().close(); // → store/src/open.rs#open, store/src/disk/page.rs#Db.close
          d::sync(); // → store/src/disk.rs#sync
          flush(); // → store/src/disk/page.rs#flush
          read();
      }`,
    "store/tests/common/mod.rs": `pub fn set_up() { my_store::flush() } // → store/src/disk/page.rs#flush`,
    "store/tests/api.rs": `mod common;\nfn works() { common::set_up() } // → store/tests/common/mod.rs#set_up`,
  });

  const importers = await memory.importers("store/src/disk.rs");
  expect(importers.items.map(({ path }) => path)).toEqual(["app/src/main.rs", "store/src/lib.rs"]);
  expect((await memory.find("unlock database")).items).toMatchObject([{ name: "open" }]);
  const map = JSON.stringify(await memory.map());
  for (const fact of ["Cargo", "serde", "command app", "crate my_store"]) expect(map).toContain(fact);
});

test("follows values through traits, generics, wrappers, iterators, patterns and macros", () =>
  expectCalls({
    "lib.rs": `
      use std::{collections::HashMap, io, ops::Deref, sync::{Arc, Mutex}};
      trait Run { fn run(&self); fn twice(&self) { self.run() } } // → Run.run
      trait Stop { fn stop(&self) {} }
      impl<T: Run> Stop for T {}
      #[derive(Clone, Default)]
      struct Job { id: Id }
      struct Id;
      impl Id { fn show(&self) {} }
      impl Job {
          fn id(&self) -> &Id { &self.id }
          async fn load() -> io::Result<Self> { todo!() }
      }
      impl Run for Job { fn run(&self) { self.id.show() } } // → Id.show
      impl<T: Run> Run for Arc<T> { fn run(&self) {} }
      struct Other;
      impl Other { fn run(&self) {} }
      struct Held<T>(T);
      impl<E> Deref for Held<E> { type Target = E; fn deref(&self) -> &E { &self.0 } }
      enum Event { Started(u8, Job), Ended { id: Id } }
      fn with<R, F>(f: F) -> R where F: FnOnce(&Job) -> R { todo!() }

      async fn all<R: Run>(r: R, held: Held<Job>, jobs: Mutex<HashMap<u8, Job>>, other: Arc<Other>) {
          r.twice(); // → Run.twice
          held.run(); // → Job.run
          held.stop(); // → Stop.stop
          other.run(); // → Other.run
          let job = Job::load().await?; // → Job.load
          let job = job.clone().id(); // → Job.id
          job.show(); // → Id.show
          Box::new(Job::default()).twice(); // → Run.twice
          for (_, job) in jobs.lock().unwrap().iter() { job.run() } // → Job.run
          let ids: Vec<_> = jobs.lock()?.values().map(|job| job.id()).collect(); // → Job.id
          if let Some(id) = ids.first() { id.show() } // → Id.show
          with(|job| job.id()).show(); // → with, Job.id, Id.show
          match unknown() {
              Event::Started(_, job) => job.run(), // → Job.run
              Event::Ended { id } => id.show(), // → Id.show
          }
          assert!(ids.iter().all(|id| id.show()), "{}", held.id()); // → Id.show, Job.id
          vec![Other][0].run(); // → Other.run
      }`,
  }));
