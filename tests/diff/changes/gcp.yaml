# Truth: `tofu plan` with the real provider, as test_changes.py repeats it.
container.Cluster:
  terraform: google_container_cluster
  inputs: {name: main, location: us-central1, initial_node_count: 1, network: main, release_channel: {channel: REGULAR}}
  replace: [{location: us-east1}, {network: shared}, {initial_node_count: 3}]
  update: [{release_channel.channel: STABLE}, {resource_labels: {team: web}}]
container.NodePool:
  terraform: google_container_node_pool
  inputs: {name: work, cluster: main, location: us-central1, autoscaling: {min_node_count: 1, max_node_count: 3}, node_config: {machine_type: e2-medium, service_account: a@project.iam.gserviceaccount.com}}
  replace: [{node_config.spot: true}, {node_config.service_account: b@project.iam.gserviceaccount.com}]
  update: [{autoscaling.max_node_count: 9}, {node_config.machine_type: e2-standard-4}]
storage.Bucket:
  terraform: google_storage_bucket
  inputs: {name: acme-assets, location: US}
  replace: [{location: EU}, {name: acme-static}]
  update:
    - {storage_class: NEARLINE}
    - {versioning: {enabled: true}}
    - {lifecycle_rules: [{action: {type: Delete}, condition: {age: 30}}]}
sql.DatabaseInstance:
  terraform: google_sql_database_instance
  inputs: {name: orders, database_version: POSTGRES_15, region: us-central1, settings: {tier: db-f1-micro, disk_size: 20, disk_autoresize: false, disk_type: PD_SSD}}
  replace: [{region: us-east1}, {settings.disk_size: 10}, {settings.disk_type: PD_HDD}]
  update: [{settings.tier: db-custom-2-7680}, {settings.disk_size: 50}, {database_version: POSTGRES_16}]
compute.Disk:
  terraform: google_compute_disk
  inputs: {name: data, zone: us-central1-a, size: 100}
  cloud: {licenses: [], enable_confidential_compute: false}
  replace: [{size: 50}, {type: pd-ssd}]
  update: [{size: 200}, {labels: {team: data}}]
compute.Instance:
  terraform: google_compute_instance
  inputs: {name: web, zone: us-central1-a, machine_type: e2-small, boot_disk: {initialize_params: {image: debian-cloud/debian-12}}, network_interfaces: [{network: default}], metadata_startup_script: echo one}
  replace: [{zone: us-central1-b}, {boot_disk.initialize_params.image: ubuntu-os-cloud/ubuntu-2204-lts}, {metadata_startup_script: echo two}]
  update: [{machine_type: e2-medium}, {tags: [web]}]
compute.Subnetwork:
  terraform: google_compute_subnetwork
  inputs: {name: apps, region: us-central1, network: main, ip_cidr_range: 10.0.0.0/20}
  replace: [{ip_cidr_range: 10.0.0.0/24}, {ip_cidr_range: 10.8.0.0/16}]
  update: [{ip_cidr_range: 10.0.0.0/16}, {private_ip_google_access: true}]
compute.Firewall:
  terraform: google_compute_firewall
  inputs: {name: ssh, network: main, source_ranges: [10.0.0.0/8], allows: [{protocol: tcp, ports: ["22"]}]}
  replace: [{name: admin}]
  update: [{network: shared}, {allows.0.ports: ["22", "2222"]}]
pubsub.Subscription:
  terraform: google_pubsub_subscription
  inputs: {name: worker, topic: jobs}
  replace: [{filter: 'attributes.kind = "a"'}, {enable_message_ordering: true}]
  update: [{ack_deadline_seconds: 60}]
redis.Instance:
  terraform: google_redis_instance
  inputs: {name: cache, region: us-central1, memory_size_gb: 1, redis_version: REDIS_7_0}
  replace: [{tier: STANDARD_HA}, {redis_version: REDIS_5_0}]
  update: [{memory_size_gb: 4}, {redis_version: REDIS_7_2}]
cloudrunv2.Service:
  terraform: google_cloud_run_v2_service
  inputs: {name: api, location: us-central1, template: {containers: [{image: "api:1"}]}}
  replace: [{location: europe-west1}]
  update: [{template.containers.0.image: "api:2"}, {template.containers.0.envs: [{name: MODE, value: a}]}]
bigquery.Table:
  terraform: google_bigquery_table
  inputs: {dataset_id: app, table_id: events, schema: '[{"name":"id","type":"STRING"},{"name":"at","type":"TIMESTAMP"}]'}
  replace:
    - {schema: '[{"name":"id","type":"INTEGER"},{"name":"at","type":"TIMESTAMP"}]'}
    - {time_partitioning: {type: DAY, field: at}}
    - {schema: '[{"name":"id","type":"STRING"},{"name":"at","type":"TIMESTAMP"},{"name":"n","type":"STRING","mode":"REQUIRED"}]'}
  update:
    - {description: What happened}
    - {schema: '[{"name":"id","type":"STRING"},{"name":"at","type":"TIMESTAMP"},{"name":"n","type":"STRING"}]'}
bigquery.Dataset:
  terraform: google_bigquery_dataset
  inputs: {dataset_id: app, location: US}
  replace: [{location: EU}, {dataset_id: apps}]
  update: [{default_table_expiration_ms: 7200000}, {labels: {team: data}}]
compute.Network:
  terraform: google_compute_network
  inputs: {name: main, auto_create_subnetworks: false}
  replace: [{auto_create_subnetworks: true}, {description: Main}]
  update: [{routing_mode: GLOBAL}]
compute.InstanceTemplate:
  terraform: google_compute_instance_template
  inputs: {name: web, machine_type: e2-small, disks: [{source: boot}], network_interfaces: [{network: default}]}
  replace: [{machine_type: e2-medium}, {labels: {team: web}}]
kms.CryptoKey:
  terraform: google_kms_crypto_key
  inputs: {name: data, key_ring: projects/p/locations/us/keyRings/r}
  replace: [{purpose: ASYMMETRIC_SIGN}]
  update: [{rotation_period: 7776000s}]
serviceaccount.Account:
  terraform: google_service_account
  inputs: {account_id: deployer}
  replace: [{account_id: releaser}]
  update: [{display_name: Deployer}]
projects.IAMMember:
  terraform: google_project_iam_member
  inputs: {project: project, role: roles/viewer, member: "user:a@example.com"}
  replace: [{role: roles/editor}]
cloudfunctionsv2.Function:
  terraform: google_cloudfunctions2_function
  inputs: {name: hook, location: us-central1, build_config: {runtime: python312, entry_point: main}, service_config: {available_memory: 256M}}
  replace: [{location: us-east1}]
  update: [{service_config.available_memory: 512M}, {build_config.runtime: python313}]
artifactregistry.Repository:
  terraform: google_artifact_registry_repository
  inputs: {repository_id: images, format: DOCKER, location: us}
  replace: [{format: NPM}]
  update: [{description: Images}]
spanner.Instance:
  terraform: google_spanner_instance
  inputs: {name: main-db, config: regional-us-central1, display_name: Main, num_nodes: 1}
  replace: [{name: primary-db}]
  update: [{num_nodes: 3}]
