import { each } from "../nominal/prelude-text.js";

/** A container, whose transformations give a container of the same kind. */
const container = (name: string, parent: string) => `class ${name}[A] extends ${parent}[A] {
  def map[B](change: A => B): ${name}[B]
  def collect[B](change: A => B): ${name}[B]
  def flatMap[B](change: A => Iterable[B]): ${name}[B]
  ${each("filter filterNot withFilter", (method) => `def ${method}(test: A => Any): ${name}[A]`)}
}`;

/** The standard types through which a project's values pass. Indentation has meaning, so it is removed. */
export const PRELUDE = `
class _container_[A] {
  val _element_ : A
  def get: A
  def getOrElse(other: Any): A
  def toOption: Option[A]
  ${each("toList toSeq toSet toVector toArray iterator view", (name) => `def ${name}: Iterable[A]`)}
  ${each("foreach exists forall count indexWhere", (name) => `def ${name}(action: A => Any): Unit`)}
}
${container("Option", "_option_")}
class _option_[A] extends _container_[A] {
  def orElse(other: Any): Option[A]
  def fold[B](otherwise: B)(change: A => B): B
}
${container("Future", "_container_")}
${container("Try", "_container_")}
${container("IO", "_container_")}
class Either[L, A] extends _container_[A] {
  def map[B](change: A => B): Either[L, B]
  def flatMap[B](change: A => Either[L, B]): Either[L, B]
  def fold[B](left: L => B, right: A => B): B
}
${container("Iterable", "_sequence_")}
class _sequence_[A] extends _container_[A] {
  def __call__(index: Int): A
  ${each("head last", (name) => `def ${name}: A`)}
  ${each("headOption lastOption", (name) => `def ${name}: Option[A]`)}
  ${each("tail init reverse distinct sorted", (name) => `def ${name}: Iterable[A]`)}
  ${each("take drop takeRight dropRight", (name) => `def ${name}(count: Int): Iterable[A]`)}
  ${each("sortBy takeWhile dropWhile distinctBy", (name) => `def ${name}(key: A => Any): Iterable[A]`)}
  ${each("minBy maxBy", (name) => `def ${name}(key: A => Any): A`)}
  def find(test: A => Any): Option[A]
  def collectFirst[B](change: A => B): Option[B]
  def sortWith(order: (A, A) => Any): Iterable[A]
  def partition(test: A => Any): (Iterable[A], Iterable[A])
  def groupBy[K](key: A => K): Map[K, Iterable[A]]
  def zipWithIndex: Iterable[(A, Int)]
  def zip[B](other: Iterable[B]): Iterable[(A, B)]
  def foldLeft[B](start: B)(next: (B, A) => B): B
}
${each(
  "Seq List Vector Set Array Iterator IndexedSeq LazyList ListBuffer ArrayBuffer Buffer NonEmptyList",
  (name) => `class ${name}[A] extends Iterable[A]
object ${name} { def apply[A](values: A*): ${name}[A] }`,
)}
${each("Option Some", (name) => `object ${name} { def apply[A](value: A): Option[A] }`)}
${each("Try Future", (name) => `object ${name} { def apply[A](value: A): ${name}[A] }`)}
class Map[K, V] extends Iterable[(K, V)] {
  def __call__(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, other: Any): V
  def getOrElseUpdate(key: K, other: Any): V
  def keys: Iterable[K]
  def values: Iterable[V]
}
object Using {
  def resource[R, A](resource: R)(action: R => A): A
  def apply[R, A](resource: R)(action: R => A): Try[A]
}
class HashMap[K, V] extends Map[K, V]
`.replace(/^ +/gm, "");
