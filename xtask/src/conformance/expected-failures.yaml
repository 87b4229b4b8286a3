server:
  # /mcp refuses every Origin, since any page on this computer could send a loopback one.
  - dns-rebinding-protection:localhost-host-valid-accepted
