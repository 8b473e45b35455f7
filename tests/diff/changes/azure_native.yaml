# Truth: the provider's source (what is in a resource's path, and its list of inputs that replace).
# It was read, not run, and the table comes from the same source.
resources.ResourceGroup:
  inputs: {resource_group_name: app, location: westeurope}
  replace: [{location: northeurope}, {resource_group_name: apps}]
  update: [{tags: {team: web}}]
storage.StorageAccount:
  inputs: {account_name: acmeassets, resource_group_name: app, kind: StorageV2, sku: {name: Standard_LRS}}
  replace: [{account_name: acmestatic}, {is_hns_enabled: true}, {resource_group_name: data}]
  update: [{sku.name: Standard_GRS}, {minimum_tls_version: TLS1_2}]
containerservice.ManagedCluster:
  inputs: {resource_group_name: app, dns_prefix: main, kubernetes_version: "1.30", network_profile: {service_cidr: 10.0.0.0/16}, agent_pool_profiles: [{name: system, count: 2}]}
  replace: [{dns_prefix: prod}, {network_profile.service_cidr: 10.1.0.0/16}]
  update: [{kubernetes_version: "1.31"}, {agent_pool_profiles.0.count: 4}]
servicebus.Queue:
  inputs: {resource_group_name: app, namespace_name: bus, queue_name: jobs, requires_session: false}
  replace: [{requires_session: true}]
  update: [{max_delivery_count: 5}, {lock_duration: PT2M}]
web.WebApp:
  inputs: {resource_group_name: app, name: site, kind: app, site_config: {always_on: false}}
  replace: [{kind: functionapp}, {name: site2}]
  update: [{https_only: true}, {site_config.always_on: true}]
network.PublicIPAddress:
  inputs: {resource_group_name: app, sku: {name: Basic}}
  replace: [{sku.name: Standard}]
  update: [{idle_timeout_in_minutes: 10}]
keyvault.Vault:
  inputs: {resource_group_name: app, vault_name: keys, properties: {tenant_id: t, sku: {family: A, name: standard}}}
  replace: [{vault_name: secrets}]
  update: [{properties.enable_rbac_authorization: true}]
app.ManagedEnvironment:
  inputs: {resource_group_name: app, vnet_configuration: {internal: false}}
  replace: [{vnet_configuration.internal: true}]
  update: [{tags: {team: web}}]
