// An ORM finds a model by its name in a registry, with no import. So models are shared under these keys.
import { closestTo } from "../dynamic/nearness.js";

/** `name` is `Order` in SQLAlchemy, and `shop.Order` in Django. */
export const modelKey = (name: string) => `model:${name.toLowerCase()}`;

/** The model that Django's `AUTH_USER_MODEL` names, or that has Flask-Login's `UserMixin`. */
export const USER_MODEL = "user:model";

/** The key of the members that other models' relations add to a model. */
export const relatedKey = (model: string) => `related:${model}`;

/** A repository may hold several projects. A model's name means the nearest, unless two are equally near. */
export function chooseSharers(name: string, units: readonly string[], user: string): readonly string[] {
  const closest = closestTo(user, units);
  return closest.length > 1 && name.startsWith(modelKey("")) ? [] : closest;
}
