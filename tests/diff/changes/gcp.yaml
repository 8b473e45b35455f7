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
  update: [{description: What happened}]
