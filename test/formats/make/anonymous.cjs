// Loaded into amk while it makes a sample. Its clock runs in 2020, so that whatever lapses with age has lapsed
// whenever the sample is opened, and it has no account name to record.
const os = require("node:os");
const { syncBuiltinESMExports } = require("node:module");

const RealDate = Date;
const now = () => RealDate.now() - Number(process.env.SAMPLE_AGE_MS);
globalThis.Date = class extends RealDate {
  static now = now;
  constructor(...parts) {
    super(...(parts.length > 0 ? parts : [now()]));
  }
};

os.userInfo = () => ({ username: "user" });
syncBuiltinESMExports();
