import type { FrameworkTypes } from "../descriptor.js";

const classMethods = (names: string, result: string) =>
  names.replace(/\S+/g, (name) => `def self.${name} = ${result};`);

/** Applications reopen these classes, so they need a declaration to be added to. */
const REOPENED = `
  ActionController::API ActionController::Base ActionDispatch::IntegrationTest ActionView::Base
  ActiveRecord::Migration ActiveSupport::TestCase`;

/** A relation has the class methods of its model, so it is read as that class. */
export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
${REOPENED.replace(/\S+/g, "class $&; end;")}

class ActiveRecord::Base
  ${classMethods("all and create_with distinct eager_load except excluding extending from group having", "self")}
  ${classMethods("in_order_of includes invert_where joins left_joins left_outer_joins limit load lock merge", "self")}
  ${classMethods("missing none not offset only or order preload readonly references reload reorder reselect", "self")}
  ${classMethods("reverse_order rewhere select strict_loading unscope unscoped where without", "self")}
  ${classMethods("find_by_sql find_each page paginate per", "self")}
  ${classMethods("_element_ [] build create create! create_or_find_by create_or_find_by! find find_by find_by!", "new")}
  ${classMethods("find_by_id find_or_create_by find_or_create_by! find_or_initialize_by find_signed find_signed!", "new")}
  ${classMethods("find_sole_by first! first_or_create first_or_create! first_or_initialize last! second sole take!", "new")}
  def self.find_in_batches = yield(self)
  def self.in_batches = yield(self)
  def reload = self
  def lock! = self
end

class ActionMailer::Base
  def self.with = self
end

class ActiveJob::Base
  def self.set = self
end
`,
};
