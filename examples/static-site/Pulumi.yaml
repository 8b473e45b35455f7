name: static-site
description: Publishes a static site to a folder, through a provider written in Python
runtime: pylike
plugins:
  providers:
    - name: site
      path: ./site-provider
config:
  site:root:
    value: public
  title: Field notes
