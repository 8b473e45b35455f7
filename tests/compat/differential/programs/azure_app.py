"""A web app served from storage, and a cluster, on Azure Native."""

import base64

import pulumi
import pulumi_azure_native.authorization as authorization
import pulumi_random as random
from pulumi_azure_native import containerservice, resources, storage, web

group = resources.ResourceGroup("shop")
account = storage.StorageAccount(
    "shop",
    resource_group_name=group.name,
    sku=storage.SkuArgs(name=storage.SkuName.STANDARD_LRS),
    kind=storage.Kind.STORAGE_V2,
    network_rule_set={
        "default_action": storage.DefaultAction.DENY,
        "ip_rules": [{"i_p_address_or_range": "192.0.2.0/24"}],
    },
)
site = storage.StorageAccountStaticWebsite(
    "site", account_name=account.name, resource_group_name=group.name, error404_document="404.html"
)
code = storage.Blob(
    "code",
    resource_group_name=group.name,
    account_name=account.name,
    container_name="code",
    source=pulumi.asset.FileArchive("data"),
)
key = (
    pulumi.Output.all(group.name, account.name)
    .apply(
        lambda args: storage.list_storage_account_keys(
            resource_group_name=args[0], account_name=args[1]
        )
    )
    .apply(lambda result: result.keys[0].value)
)
signature = storage.list_storage_account_service_sas_output(
    account_name=account.name,
    resource_group_name=group.name,
    protocols=storage.HttpProtocol.HTTPS,
    canonicalized_resource=pulumi.Output.concat("/blob/", account.name),
)
app = web.WebApp(
    "shop",
    resource_group_name=group.name,
    identity={"type": web.ManagedServiceIdentityType.SYSTEM_ASSIGNED},
    site_config=web.SiteConfigArgs(
        app_settings=[
            web.NameValuePairArgs(name="KEY", value=pulumi.Output.secret(key)),
            {"name": "SAS", "value": signature.service_sas_token},
            {"name": "TENANT", "value": authorization.get_client_config().tenant_id},
        ],
        connection_strings=[{"name": "db", "connection_string": "x", "type": "SQLAzure"}],
    ),
)
cluster = containerservice.ManagedCluster(
    "aks",
    resource_group_name=group.name,
    enable_rbac=True,
    dns_prefix=random.RandomString("prefix", length=3, special=False).result,
    agent_pool_profiles=[{"name": "pool", "os_disk_size_gb": 30, "node_labels": {"a_b": "c"}}],
    addon_profiles={"key_vault": {"enabled": True, "config": {"poll_interval": "2m"}}},
)
credentials = containerservice.list_managed_cluster_user_credentials_output(
    resource_group_name=group.name, resource_name=cluster.name
)

pulumi.export("site", account.primary_endpoints.web)
pulumi.export("endpoints", account.primary_endpoints)
pulumi.export("app", app.default_host_name.apply(lambda host: f"https://{host}"))
pulumi.export("identity", app.identity)
pulumi.export("key", key)
pulumi.export(
    "keys",
    storage.list_storage_account_keys_output(resource_group_name="g", account_name="a").keys,
)
pulumi.export(
    "kubeconfig", credentials.kubeconfigs[0].value.apply(lambda v: base64.b64decode(v).decode())
)
pulumi.export("group", group)
