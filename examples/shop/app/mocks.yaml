# For `pulumi-like preview app --mocks app/mocks.yaml`.
stack_references:
  organization/network/prod:
    region: eu-west-1
    vpc_id: vpc-1
    cidr: 10.0.0.0/16
    subnet_ids: [subnet-1, subnet-2]
    cluster_name: main
    kubeconfig: "{}"
