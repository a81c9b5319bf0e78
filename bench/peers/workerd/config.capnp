# The command line gives the socket its address, the disk its folder, and the path to /built.

using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  sockets = [(name = "http", http = (), service = "tables")],
  services = [
    (name = "disk", disk = (writable = true)),
    (name = "tables", worker = (
      compatibilityDate = "2026-12-01",
      modules = [
        (name = "workerd/worker.js", esModule = embed "/built/workerd/worker.js"),
        (name = "holdem.js", esModule = embed "/built/holdem.js"),
      ],
      bindings = [(name = "TABLES", durableObjectNamespace = "TableObject")],
      durableObjectNamespaces = [(className = "TableObject", uniqueKey = "tables", enableSql = true)],
      durableObjectStorage = (localDisk = "disk"),
    )),
  ],
);
