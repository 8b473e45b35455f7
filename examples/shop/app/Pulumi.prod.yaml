# Before a deployment: pulumi config set --secret --path database.password
config:
  app:networkStack: organization/network/prod
  app:database:
    storageGb: 100
    multiAz: true
    password:
      secure: set-me
  app:services:
    orders:
      image: registry.example.com/orders:1.4.0
      replicas: 3
    billing:
      image: registry.example.com/billing:2.0.1
