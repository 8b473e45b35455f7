"""What the recorder's pretend clouds answer, and the configuration that the programs run with."""

import json

PROJECT = "shop"
STACK = "dev"

SIGNATURE = "4dabf18193072939515e22adb298388d"
SECRET = "1b47061264138c4ac30d75fd1eb44270"
REFERENCE = "5cf8f73096256a8f31e491e813e4eb8e"
UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"

CONFIG = {
    "aws:region": "eu-west-1",
    "gcp:project": "shop-1234",
    "gcp:zone": "europe-west1-b",
    "shop:domain": "shop.example.com",
    "shop:replicas": "3",
    "shop:ratio": "0.25",
    "shop:public": "true",
    "shop:private": "False",
    "shop:empty": "",
    "shop:password": "correct-horse",
    "shop:pin": "4711",
    "shop:network": json.dumps({"cidr": "10.0.0.0/16", "zones": ["a", "b"], "size": 2}),
    "shop:tokens": json.dumps({"ci": "battery-staple"}),
}
SECRET_KEYS = ["shop:password", "shop:pin", "shop:tokens"]


def secret(value):
    return {SIGNATURE: SECRET, "value": value}


_OUTPUTS = {
    "aws:s3/bucket:Bucket": {"bucket": "b-1a2b", "bucketRegionalDomainName": "b.s3.example"},
    "aws:s3/bucketWebsiteConfiguration:BucketWebsiteConfiguration": {
        "websiteEndpoint": "w.example"
    },
    "aws:ec2/instance:Instance": {
        "publicIp": "192.0.2.7",
        "publicDns": "ec2.example",
        "rootBlockDevice": {"volumeSize": 8, "volumeId": "vol-1", "notInTheSchema": 1},
    },
    "aws:rds/instance:Instance": {"address": "db.example", "port": 5432},
    "aws:lb/loadBalancer:LoadBalancer": {"dnsName": "lb.example", "zoneId": "Z1"},
    "aws:lambda/function:Function": {"invokeArn": "arn:invoke", "version": "7"},
    "aws:cloudfront/distribution:Distribution": {"domainName": "cdn.example", "hostedZoneId": "Z2"},
    "aws:acm/certificate:Certificate": {
        "domainValidationOptions": [
            {
                "domainName": "shop.example.com",
                "resourceRecordName": "_x.shop.example.com",
                "resourceRecordType": "CNAME",
                "resourceRecordValue": "_y.acm.example",
            }
        ]
    },
    "aws:eks/cluster:Cluster": {
        "endpoint": "https://eks.example",
        "certificateAuthority": {"data": "Q0E="},
        "identities": [{"oidcs": [{"issuer": "https://oidc.example/1"}]}],
    },
    "awsx:ec2:Vpc": {
        "vpcId": "vpc-1",
        "publicSubnetIds": ["subnet-1", "subnet-2"],
        "privateSubnetIds": ["subnet-3", "subnet-4"],
    },
    "awsx:ecr:Repository": {"url": "registry.example/app"},
    "awsx:ecr:Image": {"imageUri": "registry.example/app@sha256:1"},
    "gcp:compute/address:Address": {"address": "192.0.2.8"},
    "gcp:compute/instance:Instance": {
        "networkInterfaces": [{"networkIp": "10.0.0.2", "accessConfigs": [{"natIp": "192.0.2.8"}]}]
    },
    "gcp:container/cluster:Cluster": {
        "endpoint": "192.0.2.9",
        "masterAuth": {"clusterCaCertificate": "Q0E=", "clientKey": secret("key")},
    },
    "gcp:cloudrun/service:Service": {"statuses": [{"url": "https://run.example"}]},
    "azure-native:resources:ResourceGroup": {"location": "westeurope"},
    "azure-native:storage:StorageAccount": {
        "primaryEndpoints": {"web": "https://sa.example/", "blob": "https://blob.example/"}
    },
    "azure-native:web:WebApp": {"defaultHostName": "app.example"},
    "kubernetes:core/v1:Service": {
        "metadata": {"name": "svc-1a2b", "labels": {"app.kubernetes.io/managed_by": "x"}},
        "spec": {"clusterIP": "10.1.0.1", "ports": [{"port": 80, "targetPort": 8080}]},
        "status": {"loadBalancer": {"ingress": [{"ip": "192.0.2.10"}]}},
    },
    "kubernetes:core/v1:Namespace": {"metadata": {"name": "ns-1a2b"}},
    "kubernetes:helm.sh/v3:Release": {
        "status": {"namespace": "ingress", "name": "r", "status": "ok"}
    },
    "random:index/randomPassword:RandomPassword": {"result": "hunter2hunter2"},
    "random:index/randomString:RandomString": {"result": "q7x"},
    "random:index/randomInteger:RandomInteger": {"result": 8042},
    "random:index/randomId:RandomId": {"hex": "c0ffee"},
    "command:local:Command": {"stdout": "done\n"},
    "command:remote:Command": {"stdout": "ok\n"},
    "test:index:Thing": {"size": 3, "wide": {"snakeCase": [1, None]}, "token": secret("t0k3n")},
    "pulumi:index:Stash": {"output": "kept"},
    "pulumi:pulumi:StackReference": {
        "outputs": {"vpcId": "vpc-9", "subnet_ids": ["s-1", "s-2"], "key": secret("s3cr3t")},
        "secretOutputNames": ["key"],
    },
}


def outputs(kind, name):
    """The outputs that a provider computes when it creates or reads a resource."""
    common = {}
    if kind.startswith("aws:"):
        common = {"arn": f"arn:aws:{name}", "name": f"{name}-1a2b"}
    elif kind.startswith(("gcp:", "azure-native:")):
        common = {"name": f"{name}-1a2b", "selfLink": f"https://link.example/{name}"}
    return common | _OUTPUTS.get(kind, {})


#: Inputs that providers leave out of their answers, so that the SDK falls back on what it sent.
NOT_ECHOED = {"policy", "userData", "routingRules", "environment"}

#: The outputs of remote components that are references to their children.
CHILDREN = {
    "awsx:ec2:Vpc": {"vpc": "aws:ec2/vpc:Vpc"},
    "awsx:lb:ApplicationLoadBalancer": {
        "loadBalancer": "aws:lb/loadBalancer:LoadBalancer",
        "defaultTargetGroup": "aws:lb/targetGroup:TargetGroup",
    },
    "test:index:Remote": {"child": "test:index:Thing"},
}


def _decode_yaml(args):
    import yaml

    return {"result": [document for document in yaml.safe_load_all(args["text"]) if document]}


def _render_chart(args):
    name = json.loads(args["jsonOpts"])["release_name"]
    service = {"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}}
    return {"result": [service | {"spec": {"type": "LoadBalancer", "ports": [{"port": 80}]}}]}


INVOKES = {
    "aws:ec2/getAmi:getAmi": lambda args: {"id": "ami-1", "blockDeviceMappings": []},
    "aws:ec2/getVpc:getVpc": lambda args: {"id": "vpc-0", "cidrBlock": "172.31.0.0/16"},
    "aws:ec2/getSubnets:getSubnets": lambda args: {"ids": ["subnet-a", "subnet-b"]},
    "aws:index/getAvailabilityZones:getAvailabilityZones": lambda args: {"names": ["a", "b"]},
    "aws:index/getCallerIdentity:getCallerIdentity": lambda args: {"accountId": "123456789012"},
    "aws:index/getRegion:getRegion": lambda args: {"region": "eu-west-1", "name": "eu-west-1"},
    "aws:route53/getZone:getZone": lambda args: {"zoneId": "Z0", "resourceRecordSetCount": 4},
    "aws:iam/getPolicyDocument:getPolicyDocument": lambda args: {
        "json": json.dumps(args, sort_keys=True)
    },
    "gcp:organizations/getClientConfig:getClientConfig": lambda args: {
        "accessToken": secret("ya29"),
        "project": "shop-1234",
    },
    "gcp:container/getEngineVersions:getEngineVersions": lambda args: {
        "latestMasterVersion": "1.31"
    },
    "azure-native:authorization:getClientConfig": lambda args: {"tenantId": "t", "objectId": "o"},
    "azure-native:storage:listStorageAccountKeys": lambda args: {
        "keys": [{"keyName": "key1", "value": "a2V5", "permissions": "FULL"}]
    },
    "azure-native:storage:listStorageAccountServiceSAS": lambda args: {"serviceSasToken": "sig=1"},
    "azure-native:containerservice:listManagedClusterUserCredentials": lambda args: {
        "kubeconfigs": [{"name": "user", "value": "a3ViZQ=="}]
    },
    "command:local:run": lambda args: {"stdout": "v1", "stderr": "", "command": args["command"]},
    "kubernetes:yaml:decode": _decode_yaml,
    "kubernetes:helm:template": _render_chart,
    "test:index:echo": lambda args: args,
    "test:index:nothing": lambda args: {},
    "test:index:token": lambda args: {"token": secret("t0k3n")},
}
FAILING = {"test:index:fail"}
CALLS = {
    "test:index:Remote/describe": {"result": "described"},
    "pulumi:providers:aws/terraformConfig": {"result": {"region": "us-east-1"}},
}
