# What probing cannot find out. Review it whenever a provider's version changes.

# By Terraform's names: the inputs without which a provider refuses to plan, and two values for
# each, if made-up ones will not do.
needs:
  aws_alb_listener: &listener
    {default_action.type: [forward, forward], default_action.target_group_arn: , protocol: [HTTPS, HTTP]}
  aws_lb_listener: *listener
  aws_alb_listener_rule: &listener_rule {action.type: [forward, forward], action.target_group_arn: }
  aws_lb_listener_rule: *listener_rule
  aws_alb_target_group: &target_group {target_type: [ip, instance]}
  aws_lb_target_group: *target_group
  aws_ebs_volume: {type: [gp3, io2]}
  aws_dynamodb_table: {hash_key: , attribute.name: }
  aws_ecs_service: {force_new_deployment: [true, true]}
  aws_ecs_task_definition:
    container_definitions: ['[{"name":"a","image":"b"}]', '[{"name":"a","image":"a"}]']
  aws_elasticache_cluster:
    {engine: [redis, redis], engine_version: ["7.1", "7.0"], num_cache_nodes: [1, 1]}
  aws_elasticache_replication_group: {engine_version: ["7.1", "7.0"]}
  aws_vpc_ipam: {operating_regions.region_name: [us-east-1, us-east-1]}
  azurerm_application_gateway:
    {sku.capacity: [3, 2], sku.name: [WAF_v2, Standard_v2], sku.tier: [WAF_v2, Standard_v2]}
  azurerm_bastion_host: {ip_configuration.public_ip_address_id: }
  azurerm_monitor_activity_log_alert: {location: [global, westeurope]}
  azurerm_private_endpoint: {private_service_connection.is_manual_connection: [false, false]}
  azurerm_postgresql_flexible_server:
    sku_name: [GP_Standard_D2s_v3, B_Standard_B1ms]
    storage_mb: [65536, 32768]
    version: ["16", "15"]

# Types whose tokens are too unlike their names in Terraform to be matched with them.
tokens:
  aws:directconnect/linkAggregationGroup:LinkAggregationGroup: aws_dx_lag
  aws:ec2/dedicatedHost:DedicatedHost: aws_ec2_host
  aws:s3/bucketObjectv2:BucketObjectv2: aws_s3_object
  azure:network/trafficManagerProfile:TrafficManagerProfile: azurerm_traffic_manager_profile

# Inputs that the SDK names otherwise than Terraform does.
renamed:
  aws_cloudwatch_metric_alarm: {name: alarm_name}
  aws_glue_catalog_table: {partitionIndices: partition_index}
  aws_lambda_function: {code: filename, name: function_name}
  aws_lambda_layer_version: {code: filename}
  aws_lambda_permission: {function: function_name}

# The inputs that a provider replaces a resource for only with some values, or in some company, so
# that two made-up values prove nothing. These are all for which it calls the plugin SDK's ForceNew
# while it plans, and they depend on the values unless `decided` says more.
conditional:
  aws_alb: subnet_mapping
  aws_amplify_app: description iam_service_role_arn
  aws_api_gateway_authorizer: type
  aws_auditmanager_control: control_mapping_sources
  aws_auditmanager_framework: control_sets
  aws_batch_compute_environment: >-
    compute_resources.allocation_strategy compute_resources.bid_percentage
    compute_resources.ec2_configuration compute_resources.ec2_key_pair compute_resources.image_id
    compute_resources.instance_role compute_resources.instance_type compute_resources.launch_template
    compute_resources.security_group_ids compute_resources.subnets compute_resources.tags
  aws_bedrockagentcore_gateway_target: target_configuration
  aws_cloudcontrolapi_resource: desired_state
  aws_cloudwatch_log_delivery: s3_delivery_configuration
  aws_cognito_user_pool_domain: certificate_arn
  aws_config_configuration_aggregator: account_aggregation_source organization_aggregation_source
  aws_datasync_location_object_storage: agent_arns
  aws_docdb_cluster: serverless_v2_scaling_configuration
  aws_dx_gateway_association_proposal: allowed_prefixes
  aws_dynamodb_table: restore_backup_arn restore_source_name restore_source_table_arn warm_throughput
  aws_ebs_volume_copy: size
  aws_ec2_transit_gateway: default_route_table_association default_route_table_propagation
  aws_eks_cluster: compute_config.node_role_arn encryption_config
  aws_elasticache_cluster: engine
  aws_elasticache_global_replication_group: engine engine_version
  aws_elasticache_replication_group: engine node_group_configuration transit_encryption_enabled
  aws_elasticsearch_domain: elasticsearch_version encrypt_at_rest node_to_node_encryption
  aws_elb: subnets
  aws_fsx_lustre_file_system: file_system_type_version metadata_configuration storage_capacity
  aws_fsx_ontap_file_system: ha_pairs throughput_capacity_per_ha_pair
  aws_glue_classifier: csv_classifier grok_classifier json_classifier xml_classifier
  aws_instance: enable_primary_ipv6 ipv6_addresses launch_template.version
  aws_kendra_experience: description
  aws_keyspaces_table: client_side_timestamps schema_definition.column
  aws_kinesis_analytics_application: inputs
  aws_kinesisanalyticsv2_application: application_configuration.sql_application_configuration.input
  aws_lambda_function: durable_config
  aws_lambda_invocation: input
  aws_lb: subnet_mapping
  aws_m2_deployment: application_version
  aws_msk_cluster: storage_mode
  aws_mwaa_environment: airflow_version
  aws_nat_gateway: availability_zone_address secondary_private_ip_address_count
  aws_network_interface: enable_primary_ipv6 private_ip_list private_ips
  aws_networkfirewall_firewall_policy: firewall_policy.stateful_engine_options.rule_order
  aws_networkfirewall_rule_group: rule_group.stateful_rule_options
  aws_networkmanager_vpc_attachment: options
  aws_opensearch_domain: >-
    advanced_security_options.enabled encrypt_at_rest engine_version ip_address_type
    node_to_node_encryption
  aws_organizations_organization: feature_set
  aws_prometheus_workspace: alias
  aws_rds_cluster: storage_type
  aws_route53_resolver_rule: resolver_endpoint_id
  aws_s3_bucket_acl: expected_bucket_owner
  aws_s3_bucket_cors_configuration: expected_bucket_owner
  aws_s3_bucket_logging: expected_bucket_owner
  aws_s3_bucket_server_side_encryption_configuration: expected_bucket_owner
  aws_s3_bucket_versioning: expected_bucket_owner
  aws_s3_bucket_website_configuration: expected_bucket_owner
  aws_secretsmanager_secret_version: secret_string_wo secret_string_wo_version
  aws_storagegateway_gateway: smb_active_directory_settings
  aws_subnet: ipv6_cidr_block
  aws_transcribe_vocabulary_filter: vocabulary_filter_file_uri words
  aws_transfer_server: endpoint_details.vpc_id
  aws_verifiedpermissions_policy: definition
  aws_vpc: instance_tenancy
  aws_vpc_endpoint: private_dns_enabled
  google_bigquery_data_transfer_config: params
  google_bigtable_instance: >-
    cluster.cluster_id cluster.kms_key_name cluster.node_scaling_factor cluster.storage_type
    cluster.zone
  google_composer_environment: config.node_config.network config.node_config.subnetwork
  google_compute_disk: provisioned_iops
  google_compute_forwarding_rule: allow_global_access target
  google_compute_instance: network_interface.network_ip
  google_compute_instance_from_template: network_interface.network_ip
  google_compute_instance_group_manager: resource_policies
  google_compute_region_disk: provisioned_iops
  google_compute_region_instance_group_manager: resource_policies
  google_container_cluster: >-
    dns_config.additive_vpc_scope_dns_domain enable_fqdn_network_policy enable_k8s_beta_apis
    enable_l4_ilb_subsetting
  google_data_loss_prevention_stored_info_type: dictionary large_custom_dictionary regex
  google_dataflow_flex_template_job: "*"
  google_dataflow_job: "*"
  google_deployment_manager_deployment: labels preview target
  google_secret_manager_secret: replication.auto
  google_spanner_database: ddl encryption_config
  google_sql_database_instance: >-
    master_instance_name replica_configuration.cascadable_replica settings.auto_upgrade_enabled
  google_storage_bucket: retention_policy.is_locked
  google_workbench_instance: gce_setup.metadata
  azurerm_api_management: sku_name virtual_network_configuration virtual_network_type
  azurerm_app_configuration: sku
  azurerm_automation_runtime_environment: runtime_default_packages tags
  azurerm_backup_protected_vm: source_vm_id
  azurerm_bastion_host: sku
  azurerm_bot_channel_direct_line_speech: cognitive_account_id
  azurerm_cognitive_account: >-
    custom_subdomain_name customer_managed_key kind project_management_enabled
  azurerm_cognitive_account_project: description display_name
  azurerm_container_app_environment: workload_profile
  azurerm_container_registry_cache_rule: credential_set_id
  azurerm_cosmosdb_account: analytical_storage_enabled backup.type capabilities
  azurerm_cosmosdb_gremlin_graph: analytical_storage_ttl
  azurerm_cosmosdb_sql_container: analytical_storage_ttl partition_key_version
  azurerm_data_factory: managed_virtual_network_enabled
  azurerm_data_protection_backup_instance_blob_storage: storage_account_container_names
  azurerm_data_protection_backup_vault: cross_region_restore_enabled immutability soft_delete
  azurerm_databricks_workspace: >-
    enhanced_security_compliance.compliance_security_profile_enabled
    enhanced_security_compliance.compliance_security_profile_standards sku
  azurerm_disk_encryption_set: identity.type
  azurerm_eventhub_namespace: sku
  azurerm_express_route_circuit: bandwidth_in_mbps
  azurerm_gallery_application: end_of_life_date privacy_statement_uri release_note_uri
  azurerm_gallery_application_version: end_of_life_date
  azurerm_healthbot: sku_name
  azurerm_key_vault_key: expiration_date
  azurerm_key_vault_managed_hardware_security_module: >-
    security_domain_key_vault_certificate_ids security_domain_quorum
  azurerm_kubernetes_cluster: >-
    api_server_access_profile.subnet_id default_node_pool.name
    default_node_pool.upgrade_settings.drain_timeout_in_minutes
    default_node_pool.upgrade_settings.undrainable_node_behavior network_profile.network_data_plane
    network_profile.network_plugin network_profile.network_plugin_mode
    network_profile.network_policy network_profile.pod_cidr network_profile.pod_cidrs
    oidc_issuer_enabled service_principal.client_id windows_profile.gmsa
    windows_profile.gmsa.dns_server windows_profile.gmsa.root_domain
  azurerm_kubernetes_cluster_node_pool: >-
    os_sku upgrade_settings.drain_timeout_in_minutes upgrade_settings.undrainable_node_behavior
  azurerm_lb: frontend_ip_configuration.zones
  azurerm_linux_function_app: service_plan_id
  azurerm_linux_virtual_machine_scale_set: zones
  azurerm_log_analytics_workspace: sku
  azurerm_logic_app_standard: key_vault_reference_identity_id
  azurerm_managed_disk: encryption_settings
  azurerm_managed_lustre_file_system: encryption_key
  azurerm_managed_redis: sku_name
  azurerm_management_group_policy_set_definition: parameters
  azurerm_mongo_cluster: create_mode data_api_mode_enabled identity
  azurerm_monitor_data_collection_rule: kind
  azurerm_mssql_database: enclave_type
  azurerm_mssql_elasticpool: enclave_type
  azurerm_mssql_job_step: job_credential_id
  azurerm_mssql_managed_instance: database_format dns_zone_partner_id identity
  azurerm_mssql_virtual_machine: auto_backup
  azurerm_netapp_pool: cool_access_enabled
  azurerm_netapp_snapshot_policy: daily_schedule hourly_schedule monthly_schedule weekly_schedule
  azurerm_netapp_volume: pool_name service_level
  azurerm_notification_hub: apns_credential gcm_credential
  azurerm_orchestrated_virtual_machine_scale_set: zones
  azurerm_policy_definition: parameters
  azurerm_policy_set_definition: parameters
  azurerm_postgresql_flexible_server: administrator_login cluster.size identity.type
  azurerm_postgresql_server: create_mode sku_name
  azurerm_proximity_placement_group: allowed_vm_sizes
  azurerm_public_ip: domain_name_label_scope
  azurerm_recovery_services_vault: cross_region_restore_enabled immutability
  azurerm_search_service: sku
  azurerm_service_plan: zone_balancing_enabled
  azurerm_servicebus_namespace: customer_managed_key sku
  azurerm_shared_image: end_of_life_date
  azurerm_shared_image_version: end_of_life_date
  azurerm_site_recovery_vmware_replicated_vm: >-
    default_log_storage_account_id default_recovery_disk_type default_target_disk_encryption_set_id
    managed_disk
  azurerm_snapshot: encryption_settings
  azurerm_storage_account: account_kind immutability_policy.state large_file_share_enabled
  azurerm_storage_container: storage_account_id storage_account_name
  azurerm_storage_queue: storage_account_id storage_account_name
  azurerm_storage_share: storage_account_id storage_account_name
  azurerm_virtual_machine_implicit_data_disk_from_source: disk_size_gb
  azurerm_windows_function_app: service_plan_id
  azurerm_windows_virtual_machine_scale_set: zones

# Inputs for which the answer is known in another way: three letters, or a test of the values with
# the letters for yes and for no. tests/diff/changes has cases that hold them to real plans.
decided:
  aws_alb: &balancer
    secondary_ips_auto_assigned_per_subnet: ddd
    security_groups: [beside, [loadBalancerType, [network]], d, u]
    subnets: [beside, [loadBalancerType, [network]], d, u]
  aws_lb: *balancer
  # The provider refuses nearly all made-up actions.
  aws_alb_listener: {default_action: uuu}
  aws_alb_listener_rule: {action: uuu}
  aws_lb_listener: {default_action: uuu}
  aws_lb_listener_rule: {action: uuu}
  aws_dynamodb_table:  # the provider plans only if these agree with each other
    attribute: uuu
    global_secondary_index: uuu
  aws_ecs_service: {force_new_deployment: uuu}
  aws_elasticache_cluster:
    engine_version: [grows, null, u, d]
    node_type: [beside, [engine, [memcached]], r, u]
    num_cache_nodes: uuu
  aws_elasticache_replication_group:
    engine_version: [grows, null, u, d]
  aws_instance:
    # Another architecture replaces it. In AWS's names, that is `a1`, `mac`, or a `g` after the digit.
    instance_type: [keeps, '^a1|^mac\w*|(?<=\d)g(?=[\w-]*\.)', u, d]
    user_data: [beside, [userDataReplaceOnChange, [true]], r, u]
    user_data_base64: [beside, [userDataReplaceOnChange, [true]], r, u]
  aws_msk_cluster: {kafka_version: [grows, null, u, d]}
  aws_sagemaker_notebook_instance: {volume_size: [grows, null, u, r]}
  aws_ssm_parameter: {tier: [becomes, [Advanced], u, d]}
  aws_vpc_security_group_egress_rule: &rule  # another kind of source replaces it
    {cidr_ipv4: udd, cidr_ipv6: udd, prefix_list_id: udd, referenced_security_group_id: udd}
  aws_vpc_security_group_ingress_rule: *rule
  google_bigquery_table: {schema: [appends, [mode, REQUIRED], u, d]}
  google_compute_disk: {size: [grows, null, u, r]}
  google_compute_region_disk: {size: [grows, null, u, r]}
  google_compute_subnetwork: {ip_cidr_range: [widens, null, u, r]}
  google_redis_instance: {redis_version: [grows, null, u, r]}
  google_sql_database_instance:
    settings.disk_size: [grows, null, u, d]
    settings.ip_configuration.private_network: uur
  google_vpc_access_connector:
    max_instances: [grows, null, u, r]
    min_instances: [grows, null, u, r]
  azurerm_mssql_database: {sku_name: [keeps, ^HS, u, d]}
  azurerm_mysql_flexible_server: {storage.size_gb: [grows, null, u, r]}
  azurerm_postgresql_flexible_server:
    storage_mb: [grows, null, u, r]
    version: [grows, null, u, r]
  azurerm_redis_cache: {sku_name: [grows, [Basic, Standard, Premium], u, r]}
  azurerm_storage_account: {account_replication_type: [keeps, Z, u, r]}

# The settings of a provider that move no resource. A change of any other puts them all in doubt.
settings:
  aws: >-
    customCaBundle httpProxy httpsProxy maxRetries noProxy retryMode s3UsePathStyle
    skipCredentialsValidation skipMetadataApiCheck skipRegionValidation tokenBucketRateLimiterCapacity
  azure: >-
    disableCorrelationRequestId disableTerraformPartnerId partnerId resourceProviderRegistrations
    resourceProvidersToRegisters skipProviderRegistration
  azure-native: disablePulumiPartnerId partnerId
  gcp: batching disableGooglePartnerName requestReason requestTimeout skipRegionValidation
  kubernetes: >-
    enableConfigMapMutable enableSecretMutable kubeClientSettings suppressDeprecationWarnings
    suppressHelmHookWarnings

# Azure Native's own list of inputs that replace, at any depth, beside those that its schema marks.
azure-native:
  packages:  # those of Azure's that have another name than the SDK's module
    app: appcontainers
    dbformysql: mysqlflexibleservers
    dbforpostgresql: postgresqlflexibleservers
    managedidentity: msi
    operationalinsights: loganalytics
    resources: resource
  replaces:
    authorization:RoleAssignment: principalId scope
    automation:JobSchedule: parameters
    cdn:Profile: location name
    containerservice:AgentPool: gpuInstanceProfile nodePublicIPTags vmSize
    containerservice:ManagedCluster: >-
      diskEncryptionSetID dnsPrefix dnsServiceIP fqdnSubdomain linuxProfile location networkDataplane
      networkMode networkPlugin networkPluginMode networkPolicy nodePublicIPTags nodeResourceGroup
      outboundType podCidr serviceCidr serviceCidrs windowsProfile
    cosmosdb:SqlResourceSqlRoleAssignment: principalId scope
    network:PrivateEndpoint: subnet
    network:PublicIPAddress: location publicIPAddressVersion publicIPPrefix sku
    network:VirtualNetwork: location
    resources:ResourceGroup: location
    servicebus:Queue: enablePartitioning requiresDuplicateDetection requiresSession
    servicebus:Topic: enablePartitioning requiresDuplicateDetection requiresSession
    storage:StorageAccount: isHnsEnabled location
    web:WebApp: kind location
  in place:
    servicebus:Namespace: zoneRedundant

# Pulumi's Kubernetes provider replaces an object for its name and namespace, and for these. It
# changes everything else in place, custom resources included.
kubernetes:
  version: pulumi-kubernetes at f47bc2d6f199, January 2026
  replaces:
    apps/v1:DaemonSet apps/v1:Deployment apps/v1beta2:DaemonSet apps/v1beta2:Deployment: spec.selector
    apps/v1:StatefulSet apps/v1beta1:StatefulSet apps/v1beta2:StatefulSet: >-
      spec.{podManagementPolicy,revisionHistoryLimit,selector,serviceName,volumeClaimTemplates}
    batch/v1:Job: spec.{completions,parallelism,selector,template}
    core/v1:PersistentVolume: >-
      spec.{awsElasticBlockStore,azureDisk,azureFile,cephfs,cinder,csi,fc,flexVolume,flocker}
      spec.{gcePersistentDisk,glusterfs,hostPath,iscsi,local,nfs,photonPersistentDisk}
      spec.{portworxVolume,quobyte,rbd,scaleIO,storageos,vsphereVolume}
    core/v1:PersistentVolumeClaim: spec.{accessModes,selector,storageClassName,volumeName}
    core/v1:Pod: >-
      spec.{affinity,automountServiceAccountToken,dnsConfig,dnsPolicy,enableServiceLinks,hostAliases}
      spec.{hostIPC,hostNetwork,hostPID,hostname,imagePullSecrets,nodeName,nodeSelector,overhead}
      spec.{preemptionPolicy,priority,priorityClassName,readinessGates,restartPolicy,runtimeClassName}
      spec.{schedulerName,securityContext,serviceAccount,serviceAccountName,shareProcessNamespace}
      spec.{subdomain,terminationGracePeriodSeconds,volumes}
      spec.{containers,initContainers}.{args,command,env,image,imagePullPolicy,lifecycle,ports}
      spec.{containers,initContainers}.{livenessProbe,readinessProbe,resources,securityContext,tty}
      spec.{containers,initContainers}.{stdin,stdinOnce,volumeDevices,volumeMounts,workingDir}
      spec.{containers,initContainers}.{terminationMessagePath,terminationMessagePolicy}
    core/v1:ResourceQuota: spec.scopes
    core/v1:Secret: type
    core/v1:Service: spec.clusterIP
    helm.sh/v3:Release: "{name,namespace}"
    policy/v1beta1:PodDisruptionBudget: spec
    ? >-
      rbac.authorization.k8s.io/v1:ClusterRoleBinding rbac.authorization.k8s.io/v1:RoleBinding
      rbac.authorization.k8s.io/v1alpha1:ClusterRoleBinding
      rbac.authorization.k8s.io/v1alpha1:RoleBinding
      rbac.authorization.k8s.io/v1beta1:ClusterRoleBinding
      rbac.authorization.k8s.io/v1beta1:RoleBinding
    : roleRef
    storage.k8s.io/v1:StorageClass: "{parameters,provisioner}"
  # These replace unless the provider has that setting, and the object is not immutable.
  unless:
    core/v1:ConfigMap: [enableConfigMapMutable, data, binaryData]
    core/v1:Secret: [enableSecretMutable, data, stringData]
