name: app
main: ..
runtime:
  name: pylike
  options:
    module: acme.app
    rules: acme.rules:apply
