config:
  tagged:replicas: 2
