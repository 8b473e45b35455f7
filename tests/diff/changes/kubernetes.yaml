# Truth: the provider's source (its list of fields that replace). It was read, not run, and the
# table comes from the same source.
apps.v1.Deployment:
  inputs: {metadata: {name: api}, spec: {replicas: 2, selector: {match_labels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: api, image: "api:1"}]}}}}
  replace: [{spec.selector.match_labels.app: web}, {metadata.name: web}, {metadata.namespace: prod}]
  update: [{spec.replicas: 5}, {spec.template.spec.containers.0.image: "api:2"}, {metadata.labels: {team: web}}]
apps.v1.StatefulSet:
  inputs: {spec: {service_name: db, selector: {match_labels: {app: db}}, template: {}, volume_claim_templates: [{spec: {resources: {requests: {storage: 10Gi}}}}]}}
  replace: [{spec.volume_claim_templates.0.spec.resources.requests.storage: 20Gi}]
  update: [{spec.replicas: 3}]
core.v1.PersistentVolumeClaim:
  inputs: {spec: {storage_class_name: standard, access_modes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}
  replace: [{spec.storage_class_name: fast}, {spec.access_modes: [ReadWriteMany]}]
  update: [{spec.resources.requests.storage: 20Gi}]
core.v1.ConfigMap:
  inputs: {data: {MODE: a}}
  replace: [{data.MODE: b}]
  update: [{metadata: {annotations: {owner: web}}}]
core.v1.Service:
  inputs: {spec: {ports: [{port: 80}]}}
  replace: [{spec.cluster_ip: None}]
  update: [{spec.ports.0.port: 8080}]
helm.v3.Release:
  inputs: {chart: nginx, version: 1.0.0, namespace: web, values: {replicas: 1}}
  replace: [{namespace: edge}]
  update: [{version: 1.1.0, values.replicas: 2}]
batch.v1.Job:
  inputs: {spec: {template: {spec: {containers: [{name: m, image: "m:1"}]}}}}
  replace: [{spec.template.spec.containers.0.image: "m:2"}]
  update: [{spec.backoff_limit: 2}]
rbac.v1.RoleBinding:
  inputs: {role_ref: {api_group: rbac.authorization.k8s.io, kind: Role, name: view}, subjects: [{kind: User, name: a}]}
  replace: [{role_ref.name: edit}]
  update: [{subjects.0.name: b}]
core.v1.Secret:
  inputs: {string_data: {k: first-value}}
  replace: [{string_data.k: second-value}]
networking.v1.Ingress:
  inputs: {spec: {rules: [{host: a.example.com}]}}
  update: [{spec.rules.0.host: b.example.com}]
