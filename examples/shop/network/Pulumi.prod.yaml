config:
  network:region: eu-west-1
  network:zones: [eu-west-1a, eu-west-1b]
  network:nodes:
    instanceType: m7g.large
    maxSize: 6
