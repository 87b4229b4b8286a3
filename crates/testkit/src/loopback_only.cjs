// Makes servers that would listen on every interface listen on loopback only. If PORT_FILE is set,
// the port goes into that file.

const fs = require("node:fs");
const net = require("node:net");

const listen = net.Server.prototype.listen;

net.Server.prototype.listen = function (port, ...rest) {
  // With a host name, listening would turn asynchronous, and callers read the port at once.
  const handle = net._createServerHandle("127.0.0.1", Number(port), 4);
  listen.call(this, handle, ...rest.filter((argument) => typeof argument === "function"));
  if (process.env.PORT_FILE) {
    fs.writeFileSync(process.env.PORT_FILE, `${this.address().port}\n`);
  }
  return this;
};
