name: network
main: ..
runtime:
  name: pylike
  options:
    module: acme.network
    rules: acme.rules:apply
