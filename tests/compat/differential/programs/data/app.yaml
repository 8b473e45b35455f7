apiVersion: v1
kind: Service
metadata:
  name: frontend
  labels: {app.kubernetes.io/name: front_end}
spec:
  ports: [{port: 80, targetPort: http}]
  selector: {app_name: frontend}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: frontend, namespace: web}
spec:
  replicas: 2
  selector: {matchLabels: {app_name: frontend}}
  template:
    metadata: {labels: {app_name: frontend}, creationTimestamp: null}
    spec:
      containers:
        - {name: web, image: nginx, ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {log_level: debug}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: widget}
spec: {snake_case: 1, camelCase: [true]}
