from site_provider import site

from pulumi_like import provider

provider.serve(site)
