"""Two virtual machines behind a load balancer, with a database, storage and a key vault."""

import pulumi
import pulumi_azure as azure

client = azure.core.get_client_config_output()
group = azure.core.ResourceGroup("shop", location="westeurope")
here = {"resource_group_name": group.name, "location": group.location}
network = azure.network.VirtualNetwork("main", address_spaces=["10.0.0.0/16"], **here)
subnet = azure.network.Subnet(
    "web",
    resource_group_name=group.name,
    virtual_network_name=network.name,
    address_prefixes=["10.0.1.0/24"],
)
firewall = azure.network.NetworkSecurityGroup(
    "web",
    security_rules=[
        azure.network.NetworkSecurityGroupSecurityRuleArgs(
            name="http", priority=100, direction="Inbound", access="Allow", protocol="Tcp"
        )
    ],
    **here,
)
azure.network.SubnetNetworkSecurityGroupAssociation(
    "web", subnet_id=subnet.id, network_security_group_id=firewall.id
)
address = azure.network.PublicIp("web", allocation_method="Static", **here)
balancer = azure.lb.LoadBalancer(
    "web",
    frontend_ip_configurations=[{"name": "public", "public_ip_address_id": address.id}],
    **here,
)
pool = azure.lb.BackendAddressPool("web", loadbalancer_id=balancer.id)
azure.lb.Rule(
    "http",
    loadbalancer_id=balancer.id,
    protocol="Tcp",
    frontend_port=80,
    backend_port=80,
    frontend_ip_configuration_name="public",
    backend_address_pool_ids=[pool.id],
    probe_id=azure.lb.Probe("http", loadbalancer_id=balancer.id, port=80).id,
)
password = pulumi.Output.secret("not-a-real-password")
for name in ("web-1", "web-2"):
    card = azure.network.NetworkInterface(
        name,
        ip_configurations=[
            {"name": "main", "subnet_id": subnet.id, "private_ip_address_allocation": "Dynamic"}
        ],
        **here,
    )
    azure.network.NetworkInterfaceBackendAddressPoolAssociation(
        name,
        network_interface_id=card.id,
        ip_configuration_name="main",
        backend_address_pool_id=pool.id,
    )
    azure.compute.LinuxVirtualMachine(
        name,
        size="Standard_B2s",
        admin_username="shop",
        admin_password=password,
        network_interface_ids=[card.id],
        os_disk={"caching": "ReadWrite", "storage_account_type": "Standard_LRS"},
        **here,
    )
server = azure.postgresql.FlexibleServer(
    "orders", version="16", administrator_login="shop", administrator_password=password, **here
)
azure.postgresql.FlexibleServerDatabase("orders", server_id=server.id)
account = azure.storage.Account(
    "invoices", account_tier="Standard", account_replication_type="LRS", **here
)
azure.storage.Container("invoices", storage_account_id=account.id)
vault = azure.keyvault.KeyVault(
    "shop", tenant_id=client.tenant_id.apply(str), sku_name="standard", **here
)
azure.keyvault.Secret("orders", key_vault_id=vault.id, value=password)
pulumi.export("address", address.ip_address)
