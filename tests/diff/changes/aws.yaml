# Truth: `tofu plan` with the real provider, as test_changes.py repeats it.
rds.Instance:
  terraform: aws_db_instance
  inputs: {identifier: orders, engine: postgres, engine_version: "16.3", instance_class: db.t3.micro, allocated_storage: 20, db_name: orders, username: app, password: correct-horse, skip_final_snapshot: true}
  cloud: {availability_zone: us-east-1a, storage_type: gp2, port: 5432, multi_az: false}
  replace: [{engine: mysql}, {db_name: shop}, {username: admin}, {storage_encrypted: true}, {availability_zone: us-east-1b}]
  update: [{instance_class: db.t3.large}, {allocated_storage: 50}, {engine_version: "16.4"}, {multi_az: true}, {backup_retention_period: 14}]
rds.Cluster:
  terraform: aws_rds_cluster
  inputs: {cluster_identifier: main, engine: aurora-postgresql, database_name: app, master_username: app, master_password: correct-horse}
  cloud: {availability_zones: [us-east-1a, us-east-1b, us-east-1c]}
  replace: [{cluster_identifier: primary}, {master_username: root}]
  update: [{deletion_protection: true}]
dynamodb.Table:
  terraform: aws_dynamodb_table
  inputs: {name: events, billing_mode: PAY_PER_REQUEST, hash_key: id, attributes: [{name: id, type: S}]}
  replace:
    - {hash_key: pk, attributes.0.name: pk}
    - {range_key: at, attributes: [{name: id, type: S}, {name: at, type: N}]}
  update:
    - {point_in_time_recovery: {enabled: true}}
    - {attributes: [{name: id, type: S}, {name: user, type: S}], global_secondary_indexes: [{name: by-user, hash_key: user, projection_type: ALL}]}
s3.Bucket:
  terraform: aws_s3_bucket
  inputs: {bucket: acme-assets, tags: {team: web}}
  cloud: {object_lock_enabled: false}
  replace: [{bucket: acme-static}, {object_lock_enabled: true}, {region: eu-west-1}]
  update: [{tags.team: platform}, {force_destroy: true}]
ec2.Instance:
  terraform: aws_instance
  inputs: {ami: ami-0abc1234, instance_type: t3.micro, subnet_id: subnet-1, user_data: "#!/bin/sh\necho one", root_block_device: {volume_size: 20}}
  cloud: {key_name: "", security_groups: [], ipv6_addresses: [], ebs_block_device: [], ephemeral_block_device: [], network_interface: [], secondary_network_interface: [], primary_network_interface: [], root_block_device: [{volume_size: 20, encrypted: false, delete_on_termination: true}]}
  replace:
    - {ami: ami-0def5678}
    - {subnet_id: subnet-2}
    - {key_name: ops}
    - {root_block_device.encrypted: true}
    - {user_data: "#!/bin/sh\necho two", user_data_replace_on_change: true}
  update: [{instance_type: t3.large}, {root_block_device.volume_size: 40}, {user_data: "#!/bin/sh\necho two"}]
ec2.Vpc:
  terraform: aws_vpc
  inputs: {cidr_block: 10.0.0.0/16}
  replace: [{cidr_block: 10.1.0.0/16}, {instance_tenancy: dedicated}]
  update: [{enable_dns_hostnames: true}]
ec2.Subnet:
  terraform: aws_subnet
  inputs: {vpc_id: vpc-1, cidr_block: 10.0.1.0/24, availability_zone: us-east-1a}
  replace: [{cidr_block: 10.0.2.0/24}, {availability_zone: us-east-1b}]
  update: [{map_public_ip_on_launch: true}]
ec2.SecurityGroup:
  terraform: aws_security_group
  inputs: {name: web, description: Web servers, vpc_id: vpc-1, ingress: [{from_port: 443, to_port: 443, protocol: tcp, cidr_blocks: [10.0.0.0/8]}]}
  replace: [{description: The web servers}]
  update: [{ingress.0.cidr_blocks: [10.0.0.0/8, 192.168.0.0/16]}]
vpc.SecurityGroupIngressRule:
  terraform: aws_vpc_security_group_ingress_rule
  inputs: {security_group_id: sg-1, ip_protocol: tcp, from_port: 443, to_port: 443, cidr_ipv4: 10.0.0.0/8}
  replace: [{cidr_ipv4: null, referenced_security_group_id: sg-2}]
  update: [{cidr_ipv4: 10.0.0.0/16}]
iam.Role:
  terraform: aws_iam_role
  inputs: {name: app, assume_role_policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole","Principal":{"Service":"ec2.amazonaws.com"}}]}'}
  replace: [{path: /service/}]
  update:
    - {assume_role_policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole","Principal":{"Service":"lambda.amazonaws.com"}}]}'}
    - {path: /, max_session_duration: 7200}
lambda_.Function:
  terraform: aws_lambda_function
  renamed: {name: function_name}
  inputs: {name: api, role: "arn:aws:iam::123456789012:role/api", runtime: python3.12, handler: app.main, s3_bucket: code, s3_key: api-1.zip, environment: {variables: {MODE: a}}}
  replace: [{name: api-v2}]
  update: [{runtime: python3.13}, {memory_size: 512, timeout: 30}, {environment.variables.LEVEL: debug}, {s3_key: api-2.zip}]
sqs.Queue:
  terraform: aws_sqs_queue
  inputs: {name: jobs}
  replace: [{name: jobs.fifo, fifo_queue: true}]
  update: [{visibility_timeout_seconds: 120}]
lb.LoadBalancer:
  terraform: aws_lb
  inputs: {name: edge, internal: false, subnets: [subnet-1, subnet-2], security_groups: [sg-1]}
  replace: [{internal: true}, {load_balancer_type: network}]
  update: [{subnets: [subnet-3, subnet-1, subnet-2]}, {idle_timeout: 120}]
lb.TargetGroup:
  terraform: aws_lb_target_group
  inputs: {name: api, port: 8080, protocol: HTTP, vpc_id: vpc-1, health_check: {path: /}}
  replace: [{port: 9090}, {target_type: ip}]
  update: [{health_check.path: /healthz}]
eks.NodeGroup:
  terraform: aws_eks_node_group
  inputs: {cluster_name: main, node_group_name: work, node_role_arn: "arn:aws:iam::123456789012:role/node", subnet_ids: [subnet-1, subnet-2], instance_types: [m5.large], scaling_config: {min_size: 1, desired_size: 2, max_size: 3}}
  replace: [{instance_types: [m5.xlarge]}, {subnet_ids: [subnet-1, subnet-2, subnet-3]}]
  update: [{scaling_config.max_size: 10}, {subnet_ids: [subnet-2, subnet-1], labels: {pool: work}}]
elasticache.ReplicationGroup:
  terraform: aws_elasticache_replication_group
  inputs: {replication_group_id: cache, description: Sessions, engine: redis, engine_version: "7.0", node_type: cache.t3.micro}
  cloud: {at_rest_encryption_enabled: "false", security_group_names: [], node_group_configuration: []}
  replace: [{engine_version: "6.2"}, {at_rest_encryption_enabled: true}]
  update: [{engine_version: "7.1"}, {node_type: cache.m6g.large}]
ecs.TaskDefinition:
  terraform: aws_ecs_task_definition
  inputs: {family: api, container_definitions: '[{"name":"api","image":"api:1","memory":256}]'}
  replace: [{container_definitions: '[{"name":"api","image":"api:2","memory":256}]'}]
ebs.Volume:
  terraform: aws_ebs_volume
  inputs: {availability_zone: us-east-1a, size: 100, type: gp2}
  cloud: {encrypted: false}
  replace: [{encrypted: true}]
  update: [{size: 200, type: gp3}]
ecs.Service:
  terraform: aws_ecs_service
  inputs: {name: api, cluster: main, task_definition: "api:1", desired_count: 2, launch_type: FARGATE, network_configuration: {subnets: [subnet-1]}}
  replace: [{launch_type: EC2}, {cluster: other}, {name: web}]
  update: [{desired_count: 4}, {task_definition: "api:2"}, {network_configuration.assign_public_ip: true}, {enable_execute_command: true}]
eks.Cluster:
  terraform: aws_eks_cluster
  inputs: {name: main, role_arn: "arn:aws:iam::123456789012:role/eks", version: "1.30", vpc_config: {subnet_ids: [subnet-1, subnet-2]}}
  replace: [{role_arn: "arn:aws:iam::123456789012:role/eks2"}, {bootstrap_self_managed_addons: false}]
  update: [{version: "1.31"}, {enabled_cluster_log_types: [api, audit]}, {vpc_config.endpoint_private_access: true}]
efs.FileSystem:
  terraform: aws_efs_file_system
  inputs: {creation_token: shared}
  cloud: {encrypted: false, performance_mode: generalPurpose}
  replace: [{encrypted: true}, {performance_mode: maxIO}]
  update: [{throughput_mode: elastic}, {lifecycle_policies: [{transition_to_ia: AFTER_30_DAYS}]}]
kms.Key:
  terraform: aws_kms_key
  inputs: {description: data}
  cloud: {multi_region: false}
  replace: [{multi_region: true}, {key_usage: SIGN_VERIFY, customer_master_key_spec: RSA_2048}]
  update: [{enable_key_rotation: true}]
ecr.Repository:
  terraform: aws_ecr_repository
  inputs: {name: api}
  replace: [{encryption_configurations: [{encryption_type: KMS}]}]
  update: [{image_tag_mutability: IMMUTABLE}, {image_scanning_configuration: {scan_on_push: true}}]
cognito.UserPool:
  terraform: aws_cognito_user_pool
  inputs: {name: users}
  replace: [{username_attributes: [email]}, {alias_attributes: [email]}]
  update: [{password_policy: {minimum_length: 12}}, {auto_verified_attributes: [email]}]
route53.Record:
  terraform: aws_route53_record
  inputs: {zone_id: Z1, name: www.example.com, type: A, ttl: 300, records: [192.0.2.1]}
  replace: [{name: app.example.com}, {zone_id: Z2}]
  update: [{ttl: 60}, {records: [192.0.2.1, 192.0.2.2]}]
lb.Listener:
  terraform: aws_lb_listener
  inputs: {load_balancer_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/a/1", port: 80, protocol: HTTP, default_actions: [{type: forward, target_group_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"}]}
  replace: [{load_balancer_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/b/2"}]
  update: [{port: 8080}, {default_actions: [{type: redirect, redirect: {port: "443", protocol: HTTPS, status_code: HTTP_301}}]}]
cloudwatch.LogGroup:
  terraform: aws_cloudwatch_log_group
  inputs: {name: /app/api, retention_in_days: 7}
  cloud: {log_group_class: STANDARD}
  replace: [{log_group_class: INFREQUENT_ACCESS}]
  update: [{retention_in_days: 30}]
iam.Policy:
  terraform: aws_iam_policy
  inputs: {name: read, description: Reads, policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'}
  replace: [{description: Reads objects}]
  update: [{policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:*","Resource":"*"}]}'}]
sns.Topic:
  terraform: aws_sns_topic
  inputs: {name: alerts}
  replace: [{name: alerts.fifo, fifo_topic: true}]
  update: [{display_name: Alerts}]
ssm.Parameter:
  terraform: aws_ssm_parameter
  inputs: {name: /app/key, type: String, value: a, tier: Advanced}
  replace: [{tier: Standard}]
  update: [{value: b}]
autoscaling.Group:
  terraform: aws_autoscaling_group
  inputs: {name: web, min_size: 1, max_size: 3, vpc_zone_identifiers: [subnet-1], launch_template: {id: lt-12345678, version: "1"}}
  replace: [{name: web2}]
  update: [{max_size: 6}, {launch_template.version: "2"}]
cloudwatch.MetricAlarm:
  terraform: aws_cloudwatch_metric_alarm
  renamed: {name: alarm_name}
  inputs: {name: cpu, comparison_operator: GreaterThanThreshold, evaluation_periods: 2, metric_name: CPUUtilization, namespace: AWS/EC2, period: 60, statistic: Average, threshold: 80}
  replace: [{name: cpu-high}]
  update: [{threshold: 90}]
lb.ListenerRule:
  terraform: aws_lb_listener_rule
  inputs: {listener_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/a/1/1", priority: 10, conditions: [{path_pattern: {values: [/api/*]}}], actions: [{type: forward, target_group_arn: "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/a/1"}]}
  update: [{actions: [{type: fixed-response, fixed_response: {content_type: text/plain, status_code: "503"}}]}]
elasticache.Cluster:
  terraform: aws_elasticache_cluster
  inputs: {cluster_id: cache, engine: memcached, node_type: cache.t3.micro, num_cache_nodes: 1}
  cloud: {engine_version: 1.6.22, security_group_ids: []}
  replace: [{node_type: cache.t3.small}]
  update: [{num_cache_nodes: 3}]
msk.Cluster:
  terraform: aws_msk_cluster
  inputs: {cluster_name: events, kafka_version: 3.5.1, number_of_broker_nodes: 2, broker_node_group_info: {instance_type: kafka.m5.large, client_subnets: [subnet-1, subnet-2], security_groups: [sg-1]}}
  replace: [{kafka_version: 3.4.0}]
  update: [{kafka_version: 3.6.0}]
