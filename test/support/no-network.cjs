// Preloaded into amk. Each attempt is logged as well as refused, since amk might swallow the error.
const { appendFileSync } = require("node:fs");
const dns = require("node:dns");

function forbid(owner, names) {
  for (const name of names) {
    owner[name] = () => {
      appendFileSync(process.env.NETWORK_LOG, `${name} by ${process.argv.slice(2).join(" ")}\n`);
      throw new Error("The network is forbidden in this test.");
    };
  }
}

forbid(globalThis, ["fetch"]);
forbid(require("node:net").Socket.prototype, ["connect"]);
forbid(require("node:net").Server.prototype, ["listen"]);
forbid(require("node:dgram").Socket.prototype, ["bind", "connect", "send"]);
for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  forbid(
    owner,
    Object.getOwnPropertyNames(owner).filter((name) => /^(lookup|resolve|reverse)/.test(name)),
  );
}
require("node:module").syncBuiltinESMExports();
