import { words } from "../words.js";

/** A project can reopen these, but does not define them. */
export const CORE_CLASSES = words(`
  Array BasicObject Class Comparable Date DateTime Dir Enumerable Exception FalseClass File Float Hash IO Integer
  Kernel Module NilClass Numeric Object Pathname Proc Range Regexp Set StandardError String Struct Symbol Time
  TrueClass`);

/**
 * Applications reopen these classes too. They are listed apart because the project may be Rails, which defines them.
 */
const RAILS_CLASSES = words(`
  ActionController::API ActionController::Base ActionDispatch::IntegrationTest ActionMailer::Base
  ActionView::Base ActiveJob::Base ActiveRecord::Migration ActiveSupport::TestCase`);

const classMethods = (names: string, result: string) =>
  names.replace(/\S+/g, (name) => `def self.${name} = ${result};`);

/**
 * Declares the classes that a project may reopen, and the methods that pass a Rails model along.
 * A relation has the class methods of its model, so it is read as that class.
 */
export const PRELUDE = `
${[...CORE_CLASSES, ...RAILS_CLASSES].map((name) => `class ${name}; end`).join("\n")}

class ActiveRecord::Base
  ${classMethods("all distinct eager_load group includes joins left_joins limit lock none not offset or order", "self")}
  ${classMethods("preload readonly references reorder unscoped where", "self")}
  ${classMethods("_element_ build create create! find find_by find_by! find_by_id find_or_create_by", "new")}
  ${classMethods("find_or_create_by! find_or_initialize_by first! last! sole", "new")}
  def reload = self
end
`;
