# Truth: `tofu plan` with the real provider, as test_changes.py repeats it.
core.ResourceGroup:
  terraform: azurerm_resource_group
  inputs: {name: app, location: westeurope}
  replace: [{location: northeurope}]
  update: [{tags: {team: web}}]
storage.Account:
  terraform: azurerm_storage_account
  inputs: {name: acmeassets, resource_group_name: app, location: westeurope, account_tier: Standard, account_replication_type: LRS}
  replace: [{account_replication_type: ZRS}, {account_tier: Premium}, {is_hns_enabled: true}]
  update: [{account_replication_type: GRS}, {access_tier: Cool}]
postgresql.FlexibleServer:
  terraform: azurerm_postgresql_flexible_server
  inputs: {name: orders, resource_group_name: app, location: westeurope, version: "15", sku_name: B_Standard_B1ms, storage_mb: 65536, administrator_login: app, administrator_password: correct-horse}
  replace: [{version: "14"}, {storage_mb: 32768}, {administrator_login: root2}]
  update: [{storage_mb: 131072}, {sku_name: GP_Standard_D2s_v3}, {backup_retention_days: 14}]
containerservice.KubernetesCluster:
  terraform: azurerm_kubernetes_cluster
  inputs: {name: main, resource_group_name: app, location: westeurope, dns_prefix: main, identity: {type: SystemAssigned}, default_node_pool: {name: system, vm_size: Standard_D2s_v3, node_count: 2}}
  replace: [{dns_prefix: prod}, {private_cluster_enabled: true}]
  update: [{default_node_pool.node_count: 4}, {kubernetes_version: "1.31"}]
redis.Cache:
  terraform: azurerm_redis_cache
  inputs: {name: cache, resource_group_name: app, location: westeurope, sku_name: Standard, family: C, capacity: 1}
  replace: [{sku_name: Basic}]
  update: [{capacity: 2}]
compute.ManagedDisk:
  terraform: azurerm_managed_disk
  inputs: {name: data, resource_group_name: app, location: westeurope, storage_account_type: Standard_LRS, create_option: Empty, disk_size_gb: 64}
  replace: [{zone: "1"}]
  update: [{disk_size_gb: 128}, {storage_account_type: Premium_LRS}]
network.PublicIp:
  terraform: azurerm_public_ip
  inputs: {name: edge, resource_group_name: app, location: westeurope, allocation_method: Static}
  replace: [{zones: ["1"]}, {ip_version: IPv6}]
  update: [{domain_name_label: acme}]
appservice.ServicePlan:
  terraform: azurerm_service_plan
  inputs: {name: web, resource_group_name: app, location: westeurope, os_type: Linux, sku_name: B1}
  replace: [{os_type: Windows}]
  update: [{sku_name: P1v3}]
