"""An App Service site in a virtual network, with a database, storage and a key vault."""

import pulumi
from pulumi_azure_native import keyvault, network, resources, sql, storage, web

group = resources.ResourceGroup("shop", location="westeurope")
here = {"resource_group_name": group.name}
vnet = network.VirtualNetwork(
    "main", address_space=network.AddressSpaceArgs(address_prefixes=["10.0.0.0/16"]), **here
)
firewall = network.NetworkSecurityGroup(
    "web",
    security_rules=[
        network.SecurityRuleArgs(
            name="https",
            priority=100,
            direction=network.SecurityRuleDirection.INBOUND,
            access=network.SecurityRuleAccess.ALLOW,
            protocol="Tcp",
            destination_port_range="443",
        )
    ],
    **here,
)
subnets = {
    name: network.Subnet(
        name,
        virtual_network_name=vnet.name,
        address_prefix=f"10.0.{index}.0/24",
        network_security_group={"id": firewall.id},
        **here,
    )
    for index, name in enumerate(["web", "data"])
}
account = storage.StorageAccount(
    "invoices", kind=storage.Kind.STORAGE_V2, sku={"name": storage.SkuName.STANDARD_LRS}, **here
)
for name in ("invoices", "uploads"):
    storage.BlobContainer(name, account_name=account.name, **here)
keys = storage.list_storage_account_keys_output(account_name=account.id, resource_group_name="shop")
password = pulumi.Output.secret("not-a-real-password")
server = sql.Server(
    "orders", administrator_login="shop", administrator_login_password=password, **here
)
database = sql.Database("orders", server_name=server.name, sku={"name": "S0"}, **here)
network.PrivateEndpoint(
    "orders",
    subnet={"id": subnets["data"].id},
    private_link_service_connections=[
        {"name": "sql", "private_link_service_id": server.id, "group_ids": ["sqlServer"]}
    ],
    **here,
)
vault = keyvault.Vault(
    "shop", properties={"tenant_id": "tenant", "sku": {"family": "A", "name": "standard"}}, **here
)
keyvault.Secret("orders", vault_name=vault.name, properties={"value": password}, **here)
plan = web.AppServicePlan("shop", kind="Linux", reserved=True, sku={"name": "B1"}, **here)
site = web.WebApp(
    "shop",
    server_farm_id=plan.id,
    https_only=True,
    virtual_network_subnet_id=subnets["web"].id,
    site_config=web.SiteConfigArgs(
        linux_fx_version="PYTHON|3.12",
        app_settings=[
            web.NameValuePairArgs(name="DATABASE", value=database.id),
            web.NameValuePairArgs(name="STORAGE_KEYS", value=keys.keys.apply(str)),
        ],
    ),
    **here,
)
pulumi.export("host", site.default_host_name)
